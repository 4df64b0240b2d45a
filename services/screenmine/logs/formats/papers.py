"""The layout of ScreenRPA and its log generator."""

from collections.abc import Mapping

from screenmine.logs.columns import Layout
from screenmine.logs.transcript import Row

_BUTTONS = {"2": "right_click", "3": "middle_click"}


def _derive(row: Row, details: Mapping[str, str]) -> None:
    device, button = (details.get(name, "").removesuffix(".0") for name in ("morkeyb", "click"))
    if device in ("0", "1"):
        row.cells.setdefault(
            "event_type", _BUTTONS.get(button, "left_click") if device == "1" else "keystroke"
        )


LAYOUT = Layout(
    "ScreenRPA",
    marks=frozenset({"morkeyb"}),
    details=frozenset({"morkeyb", "click"}),
    derive=_derive,
    blank="NaN",
)
