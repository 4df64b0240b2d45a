"""The pointer and the keys of an X server, through its XTEST extension."""

import ctypes
from typing import Any

import xcffib
from xcffib import xproto, xtest

from screenmine.errors import InputError
from screenmine.robot.keys import parts_of

_KEY_PRESS, _KEY_RELEASE, _BUTTON_PRESS, _BUTTON_RELEASE, _MOTION = range(2, 7)
_LEFT, _WHEEL_UP, _WHEEL_DOWN = 1, 4, 5
_ANY_CASE = 1
_NAMES = {
    "ctrl": "Control_L",
    "alt": "Alt_L",
    "shift": "Shift_L",
    "super": "Super_L",
    "enter": "Return",
    "pageup": "Prior",
    "pagedown": "Next",
}


class X11Hands:
    def __init__(self) -> None:
        self._x: Any = xcffib.connect()
        if not self._x.core.QueryExtension(5, "XTEST").reply().present:
            raise InputError("the X display lacks the extension XTEST")
        self._xkb = ctypes.CDLL("libxkbcommon.so.0")
        setup = self._x.get_setup()
        self._root = setup.roots[self._x.pref_screen].root
        codes = range(setup.min_keycode, setup.max_keycode + 1)
        mapping = self._x.core.GetKeyboardMapping(codes.start, len(codes)).reply()
        symbols, width = list(mapping.keysyms), mapping.keysyms_per_keycode
        keys = {code: symbols[at * width : (at + 1) * width] for at, code in enumerate(codes)}
        self._keys = {
            keys[code][shifted]: (code, bool(shifted)) for shifted in (1, 0) for code in reversed(codes)
        }
        self._spare = [code for code in codes if not any(keys[code])]
        self._lent: dict[int, int] = {}
        """The spare keys that stand for characters which the keyboard lacks."""

    def pointer(self) -> tuple[int, int]:
        where = self._x.core.QueryPointer(self._root).reply()
        return where.root_x, where.root_y

    def move(self, x: int, y: int) -> None:
        # A menu follows only a pointer that moves within it.
        self._fake(_MOTION, 0, x + 1, y)
        self._fake(_MOTION, 0, x, y)

    def click(self) -> None:
        # A left-handed person has the buttons swapped.
        self._push(list(self._x.core.GetPointerMapping().reply().map).index(_LEFT) + 1)

    def turn_wheel(self, down: bool) -> None:
        self._push(_WHEEL_DOWN if down else _WHEEL_UP)

    def press(self, keys: str) -> None:
        self._strike([self._key(self._symbol(name))[0] for name in parts_of(keys)])

    def type(self, character: str) -> None:
        code, shifted = self._key(self._xkb.xkb_utf32_to_keysym(ord(character)))
        is_locked = self._x.core.QueryPointer(self._root).reply().mask & xproto.KeyButMask.Lock
        shifted ^= bool(is_locked) and character.isalpha()
        self._strike([self._key(self._symbol("shift"))[0]] * shifted + [code])

    def close(self) -> None:
        for code in self._lent.values():
            self._x.core.ChangeKeyboardMappingChecked(1, code, 2, [0, 0]).check()
        self._x.disconnect()

    def _symbol(self, name: str) -> int:
        if len(name) == 1:
            return int(self._xkb.xkb_utf32_to_keysym(ord(name)))
        if symbol := self._xkb.xkb_keysym_from_name(_NAMES.get(name, name).encode(), _ANY_CASE):
            return int(symbol)
        raise InputError(f"no key is called {name!r}")

    def _key(self, symbol: int) -> tuple[int, bool]:
        """Its code, and whether it takes Shift. A lent key stays so, since a program may look it up late."""
        if symbol in self._keys:
            return self._keys[symbol]
        if symbol not in self._lent:
            if not (self._spare or self._lent):
                raise InputError("the keyboard has no key to spare for a character that it lacks")
            code = self._spare.pop() if self._spare else self._lent.pop(next(iter(self._lent)))
            self._x.core.ChangeKeyboardMappingChecked(1, code, 2, [symbol, symbol]).check()
            self._lent[symbol] = code
        return self._lent[symbol], False

    def _strike(self, codes: list[int]) -> None:
        for code in codes:
            self._fake(_KEY_PRESS, code)
        for code in reversed(codes):
            self._fake(_KEY_RELEASE, code)

    def _push(self, button: int) -> None:
        self._fake(_BUTTON_PRESS, button)
        self._fake(_BUTTON_RELEASE, button)

    def _fake(self, kind: int, detail: int, x: int = 0, y: int = 0) -> None:
        self._x(xtest.key).FakeInputChecked(kind, detail, 0, self._root, x, y, 0).check()
