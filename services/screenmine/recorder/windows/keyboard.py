"""What the keys mean in the layout of the window in front."""

import ctypes

from screenmine.recorder.desktop import Key
from screenmine.recorder.windows.api import KeyInput, user

_SHIFT, _CONTROL, _ALT, _RIGHT_ALT, _CAPS_LOCK, _PACKET = 0x10, 0x11, 0x12, 0xA5, 0x14, 0xE7
MODIFIERS = {"ctrl": (_CONTROL,), "alt": (_ALT,), "super": (0x5B, 0x5C), "shift": (_SHIFT,)}
_NO_KEYS = {_SHIFT, _CONTROL, _ALT, _CAPS_LOCK, 0x5B, 0x5C, 0x90, *range(0xA0, 0xA6)}
NAMES = {
    0x08: "backspace",
    0x09: "tab",
    0x0D: "enter",
    0x13: "pause",
    0x1B: "escape",
    0x2D: "insert",
    0x2E: "delete",
    **dict(enumerate(("space", "pageup", "pagedown", "end", "home", "left", "up", "right", "down"), 0x20)),
    **{ord(character): character.lower() for character in "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"},
    **{0x6F + number: f"f{number}" for number in range(1, 25)},
}
_DEAD = {
    "`": "\u0300",
    "´": "\u0301",
    "'": "\u0301",
    "^": "\u0302",
    "~": "\u0303",
    "¨": "\u0308",
    '"': "\u0308",
}
_KEYPAD_DIGITS = range(0x60, 0x6A)
_DOWN, _LEAVE_DEAD_KEYS_ALONE = 0x80, 4


def key(press: KeyInput) -> Key | None:
    """The key of a press; None for a modifier."""
    if press.code in _NO_KEYS:
        return None
    front = user.GetForegroundWindow() or 0
    if press.code == _PACKET:
        return Key("", chr(press.scan), (), front, press.time)
    held = [name for name, codes in MODIFIERS.items() if any(user.GetAsyncKeyState(c) < 0 for c in codes)]
    character = _character(press, held, front)
    # Windows reports AltGr as Ctrl with the right Alt, and lets Ctrl with the left one type the same.
    # Named as a shortcut, either would give away the @ of a password.
    types = character is not None and {"ctrl", "alt"} <= set(held)
    if types and user.GetAsyncKeyState(_RIGHT_ALT) < 0:
        held = [name for name in held if name not in ("ctrl", "alt")]
    if held == ["alt"] and press.code in _KEYPAD_DIGITS:
        held, character = [], None  # A character is being typed by its number.
    name = NAMES.get(press.code) or _character(press, [], front) or f"key{press.code}"
    return Key(name, character or "", tuple(held), front, press.time, types)


def _character(press: KeyInput, held: list[str], front: int) -> str | None:
    state = (ctypes.c_ubyte * 256)()
    for name in held:
        state[MODIFIERS[name][0]] = _DOWN
    state[_CAPS_LOCK] = user.GetKeyState(_CAPS_LOCK) & 1
    layout = user.GetKeyboardLayout(user.GetWindowThreadProcessId(front, None))
    typed = ctypes.create_unicode_buffer(8)
    count = user.ToUnicodeEx(press.code, press.scan, state, typed, len(typed), _LEAVE_DEAD_KEYS_ALONE, layout)
    if count < 0:
        return _DEAD.get(typed.value[:1], "")
    return typed.value[:count] if count and typed.value[:count].isprintable() else None
