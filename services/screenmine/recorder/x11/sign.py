"""The sign that tells the operator of the recording."""

from collections.abc import Mapping
from typing import Any

from xcffib import shape, xproto

from screenmine.recorder.desktop import SIGN_SIZE

_RED, _GREY, _WHITE = 0xC01818, 0x505050, 0xFFFFFF
_BASELINE = (8, 13)


class Sign:
    """A small window at the top of a monitor, in front of all others, that clicks pass through."""

    def __init__(self, connection: Any, screen: Any, monitor: Mapping[str, Any]) -> None:
        core = self._core = connection.core
        self._root = screen.root
        self.window, self._picture, self._pen, font = (connection.generate_id() for _ in range(4))
        self.wanted = self._drawn = ("", False)
        """The text, and whether the recorder records."""
        place = (monitor["left"] + (monitor["width"] - SIGN_SIZE[0]) // 2, monitor["top"], *SIGN_SIZE)
        kind = (xproto.WindowClass.InputOutput, screen.root_visual, xproto.CW.OverrideRedirect, [1])
        core.CreateWindow(screen.root_depth, self.window, screen.root, *place, 0, *kind)
        connection(shape.key).Rectangles(shape.SO.Set, shape.SK.Input, 0, self.window, 0, 0, 0, [])
        core.CreatePixmap(screen.root_depth, self._picture, self.window, *SIGN_SIZE)
        core.OpenFont(font, 5, "fixed")
        core.CreateGC(self._pen, self.window, xproto.GC.Font | xproto.GC.GraphicsExposures, [font, 0])

    def is_stale(self) -> bool:
        return self.wanted != self._drawn

    def hide(self) -> None:
        self._core.UnmapWindow(self.window)

    def refresh(self) -> None:
        core = self._core
        if self.is_stale():
            text, recording = self._drawn = self.wanted
            colour = _RED if recording else _GREY
            core.ChangeGC(self._pen, xproto.GC.Foreground, [colour])
            core.PolyFillRectangle(
                self._picture, self._pen, 1, [xproto.RECTANGLE.synthetic(0, 0, *SIGN_SIZE)]
            )
            core.ChangeGC(self._pen, xproto.GC.Foreground | xproto.GC.Background, [_WHITE, colour])
            core.ImageText8(len(text), self._picture, self._pen, *_BASELINE, text)
            # As a background, the server redraws it by itself.
            core.ChangeWindowAttributes(self.window, xproto.CW.BackPixmap, [self._picture])
            core.ClearArea(False, self.window, 0, 0, 0, 0)
            core.MapWindow(self.window)
        core.ConfigureWindow(self.window, xproto.ConfigWindow.StackMode, [xproto.StackMode.Above])
