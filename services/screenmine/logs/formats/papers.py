"""The layout of ScreenRPA and its log generator."""

from collections.abc import Mapping

from screenmine.logs.columns import Layout
from screenmine.logs.transcript import Row

_KEYBOARD, _MOUSE = 0, 1
_BUTTONS: dict[float | None, str] = {2: "right_click", 3: "middle_click"}


def _derive(row: Row, details: Mapping[str, str]) -> None:
    device = _number(details.get("morkeyb", ""))
    if device == _MOUSE:
        row.cells.setdefault("event_type", _BUTTONS.get(_number(details.get("click", "")), "left_click"))
    elif device == _KEYBOARD:
        row.cells.setdefault("event_type", "keystroke")


def _number(text: str) -> float | None:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return None


LAYOUT = Layout(
    "ScreenRPA",
    marks=frozenset({"morkeyb"}),
    details=frozenset({"morkeyb", "click"}),
    derive=_derive,
    blank="NaN",
)
