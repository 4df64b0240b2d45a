"""What the keys of an X keyboard mean."""

import ctypes
from typing import Any

from xcffib.xproto import KeyButMask

from screenmine.recorder.desktop import Key

_MODIFIERS = {
    "ctrl": KeyButMask.Control,
    "alt": KeyButMask.Mod1,
    "super": KeyButMask.Mod4,
    "shift": KeyButMask.Shift,
}
_NUM_LOCK, _ALT_GR, _SECOND_LAYOUT = KeyButMask.Mod2, KeyButMask.Mod5, 1 << 13
_MODIFIER_NAMES = (
    "shift",
    "control",
    "alt",
    "meta",
    "super",
    "hyper",
    "iso_level",
    "iso_next",
    "caps",
    "num_",
    "mode",
)
_NAMES = {"return": "enter", "prior": "pageup", "next": "pagedown", "iso_left_tab": "tab"}
_DEAD = {
    "dead_grave": "\u0300",
    "dead_acute": "\u0301",
    "dead_circumflex": "\u0302",
    "dead_tilde": "\u0303",
    "dead_diaeresis": "\u0308",
    "dead_caron": "\u030c",
    "dead_cedilla": "\u0327",
}


class Keyboard:
    def __init__(self, connection: Any) -> None:
        self._connection = connection
        self._xkb = ctypes.CDLL("libxkbcommon.so.0")
        self.reload()

    def reload(self) -> None:
        setup = self._connection.get_setup()
        codes = range(setup.min_keycode, setup.max_keycode + 1)
        mapping = self._connection.core.GetKeyboardMapping(codes.start, len(codes)).reply()
        symbols, width = list(mapping.keysyms), mapping.keysyms_per_keycode
        self._symbols = {code: symbols[i * width : (i + 1) * width] + [0] * 6 for i, code in enumerate(codes)}

    def key(self, code: int, state: int, focus: int, milliseconds: int) -> Key | None:
        """The key of a press; None for a modifier."""
        symbols = self._symbols[code]
        # Columns come in pairs, without and with Shift: first layout, second layout, first with AltGr.
        column = 4 if state & _ALT_GR else 2 if state & _SECOND_LAYOUT else 0
        plain, shifted = symbols[column : column + 2] if symbols[column] else symbols[:2]
        on_keypad = self._name(shifted).startswith("kp_")
        shift = bool(state & KeyButMask.Shift) != (on_keypad and bool(state & _NUM_LOCK))
        symbol = (shift and shifted) or plain
        name = self._name(symbol if on_keypad else symbols[0]).removeprefix("kp_")
        if name.startswith(_MODIFIER_NAMES):
            return None
        character = chr(self._xkb.xkb_keysym_to_utf32(symbol))
        if state & KeyButMask.Lock:
            character = character.swapcase()
        typed = character if character.isprintable() else _DEAD.get(self._name(symbol), "")
        modifiers = tuple(modifier for modifier, mask in _MODIFIERS.items() if state & mask)
        return Key(_NAMES.get(name, name), typed, modifiers, focus, milliseconds)

    def _name(self, symbol: int) -> str:
        name = ctypes.create_string_buffer(64)
        self._xkb.xkb_keysym_get_name(symbol, name, ctypes.c_size_t(len(name)))
        return name.value.decode().lower()
