"""The windows on an X screen, with or without a window manager."""

from contextlib import suppress
from typing import Any

import xcffib
from xcffib import xproto

from screenmine.recorder.desktop import Window

FRAME_DEPTH = 3
"""How deep a window manager nests an application's window in its frame."""
LONGEST_NAME = 256
"""Of a title, in units of four bytes."""


class Windows:
    def __init__(self, connection: Any, root: int) -> None:
        self._core, self._root = connection.core, root
        self._client_bits = ~connection.get_setup().resource_id_mask
        self._title = self._core.InternAtom(False, 12, "_NET_WM_NAME").reply().atom

    def visible(self, focus: int, but: int) -> tuple[Window, ...]:
        """From the front to the back."""
        tops = [
            top for top in reversed(list(self._core.QueryTree(self._root).reply().children)) if top != but
        ]
        found = []
        for top, asked in [(top, self._core.GetWindowAttributes(top)) for top in tops]:
            # A window may close between any two questions.
            with suppress(xcffib.ProtocolException, xcffib.Error):
                state = asked.reply()
                if (
                    state.map_state == xproto.MapState.Viewable
                    and state._class == xproto.WindowClass.InputOutput
                ):
                    found.append((top, self._client(top), state.override_redirect, self._box(top)))
        # A menu or a tooltip goes by the names of the program's own window.
        owners = {client & self._client_bits: client for _, client, popup, _ in reversed(found) if not popup}
        focused = self._top_of(focus)
        windows = []
        for top, client, popup, box in found:
            app, title = self._names(owners.get(client & self._client_bits, client) if popup else client)
            windows.append(Window(app, title, box, top == focused))
        return tuple(windows)

    def _box(self, top: int) -> tuple[int, int, int, int]:
        shape = self._core.GetGeometry(top).reply()
        border = 2 * shape.border_width
        return shape.x, shape.y, shape.x + shape.width + border, shape.y + shape.height + border

    def _client(self, top: int) -> int:
        level = [top]
        for _ in range(FRAME_DEPTH):
            for window in level:
                if self._property(window, xproto.Atom.WM_CLASS):
                    return window
            level = [child for window in level for child in self._core.QueryTree(window).reply().children]
        return top

    def _top_of(self, focus: int) -> int:
        if focus in (xproto.InputFocus.PointerRoot, self._root):
            return int(self._core.QueryPointer(self._root).reply().child)
        with suppress(xcffib.ProtocolException, xcffib.Error):
            while (parent := self._core.QueryTree(focus).reply().parent) != self._root:
                focus = parent
        return focus

    def _names(self, client: int) -> tuple[str, str]:
        with suppress(xcffib.ProtocolException, xcffib.Error):
            app = self._property(client, xproto.Atom.WM_CLASS).rstrip(b"\0").rpartition(b"\0")[2]
            title = self._property(client, self._title).decode(errors="replace")
            return app.decode("latin-1"), title or self._property(client, xproto.Atom.WM_NAME).decode(
                "latin-1"
            )
        return "", ""

    def _property(self, window: int, name: int) -> bytes:
        reply = self._core.GetProperty(False, window, name, xproto.Atom.Any, 0, LONGEST_NAME).reply()
        return bytes(reply.value.buf())
