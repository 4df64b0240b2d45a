"""The pointer and the keys of Windows, through `SendInput`."""

import ctypes
from ctypes import wintypes as w

from screenmine.errors import InputError
from screenmine.recorder.windows.api import last_error, user
from screenmine.recorder.windows.keyboard import MODIFIERS, NAMES
from screenmine.robot.keys import parts_of

_MOUSE, _KEYBOARD = 0, 1
_LEFT, _RIGHT, _WHEEL, _NOTCH = (0x2, 0x4), (0x8, 0x10), 0x800, 120
_EXTENDED, _UP, _UNICODE = 1, 2, 4
_SWAPPED_BUTTONS = 23
_CODES = {name: code for code, name in NAMES.items()} | {name: codes[0] for name, codes in MODIFIERS.items()}
_EXTENDED_KEYS = {*range(0x21, 0x29), 0x2D, 0x2E, 0x5B}
"""The arrows and the keys above them, which would otherwise be those of the keypad."""


class _Mouse(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_int32) for name in ("x", "y", "data", "flags", "time")),
        ("extra", ctypes.c_size_t),
    )


class _Key(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_uint16) for name in ("code", "scan")),
        *((name, ctypes.c_uint32) for name in ("flags", "time")),
        ("extra", ctypes.c_size_t),
    )


class _Either(ctypes.Union):
    _fields_ = (("mouse", _Mouse), ("key", _Key))


class _Input(ctypes.Structure):
    _fields_ = (("kind", ctypes.c_uint32), ("of", _Either))


class WindowsHands:
    def pointer(self) -> tuple[int, int]:
        point = w.POINT()
        user.GetCursorPos(ctypes.byref(point))
        return point.x, point.y

    def move(self, x: int, y: int) -> None:
        user.SetCursorPos(x, y)

    def click(self) -> None:
        button = _RIGHT if user.GetSystemMetrics(_SWAPPED_BUTTONS) else _LEFT
        _send([_Input(_MOUSE, _Either(mouse=_Mouse(flags=flags))) for flags in button])

    def turn_wheel(self, down: bool) -> None:
        _send([_Input(_MOUSE, _Either(mouse=_Mouse(data=-_NOTCH if down else _NOTCH, flags=_WHEEL)))])

    def press(self, keys: str) -> None:
        codes = [_code(name) for name in parts_of(keys)]
        strokes = [*((code, 0) for code in codes), *((code, _UP) for code in reversed(codes))]
        _send(
            [_key(code=code, flags=flags | _EXTENDED * (code in _EXTENDED_KEYS)) for code, flags in strokes]
        )

    def type(self, character: str) -> None:
        units = memoryview(character.encode("utf-16-le")).cast("H")
        _send([_key(scan=unit, flags=_UNICODE | flags) for unit in units for flags in (0, _UP)])

    def close(self) -> None:
        """It holds nothing."""


def _code(name: str) -> int:
    if name not in _CODES:
        raise InputError(f"no key is called {name!r}")
    return _CODES[name]


def _key(**fields: int) -> _Input:
    return _Input(_KEYBOARD, _Either(key=_Key(**fields)))


def _send(inputs: list[_Input]) -> None:
    if user.SendInput(len(inputs), (_Input * len(inputs))(*inputs), ctypes.sizeof(_Input)) != len(inputs):
        raise OSError(f"Windows does not let this program use the pointer and the keys: {last_error()}")
