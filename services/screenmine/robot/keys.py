"""The names of keys, which each recorder spells in its own way."""

import re

_SPELLINGS = {
    "control": "ctrl",
    "win": "super",
    "cmd": "super",
    "meta": "super",
    "return": "enter",
    "esc": "escape",
    "del": "delete",
    "prior": "pageup",
    "next": "pagedown",
}


def parts_of(keys: str) -> list[str]:
    """`[Control+Page_Up]` as `ctrl` and `pageup`."""
    bare = re.sub(r"^[\[<{](.+)[\]>}]$", r"\1", keys).lower()
    names = (re.sub(r"(?<=\w)[ _]", "", name) for name in re.split(r"\+(?=.)", bare))
    return [_SPELLINGS.get(name, name) for name in names]
