"""The layouts of SmartRPA, and of the screen action logger that is forked from it."""

import re
from collections.abc import Mapping
from dataclasses import replace

from screenmine.logs.columns import Layout
from screenmine.logs.formats import controls
from screenmine.logs.transcript import Row

_OWN_COLUMNS = """
    category eventrelevance eventsrcpath eventdestpath clipboardcontent mousecoord workbook currentworksheet
    worksheets sheets cellcontent cellrange cellrangenumber windowsize slides effect hotkey id title
    description browserurl eventqual tabmovedfromindex tabmovedtoindex newzoomfactor oldzoomfactor tabpinned
    tabaudible tabmuted windowingognito filesize tagcategory tagtype tagname tagtitle tagvalue
    tagchecked taghtml taghref taginnertext tagoption tagattributes xpath xpathfull button noiseid pompdim
"""
_CONTROL = "tagcategory tagtype tagname id tagtitle taginnertext tagvalue tagchecked xpathfull"
_FORK_ACTIONS = {"DoubleMouseClick": "double_click", "Keyboard": "keystroke"}


def _derive(row: Row, details: Mapping[str, str]) -> None:
    cells = row.cells
    if action := _FORK_ACTIONS.get(details.get("category", "")):
        cells["event_type"] = action
    elif "right" in details.get("button", ""):
        cells["event_type"] = "right_click"
    if point := re.fullmatch(r"[\[(]?(-?[\d.]+), ?(-?[\d.]+)[\])]?", details.get("mousecoord", "")):
        cells.setdefault("x", point[1])
        cells.setdefault("y", point[2])
    if text := details.get("clipboardcontent") or details.get("cellcontent") or details.get("hotkey"):
        cells.setdefault("text", text)
    window = controls.sheet(details.get("workbook", ""), details.get("currentworksheet", ""))
    cells.setdefault(
        "window", window or controls.page(details.get("browserurl", "")) or details.get("title", "")
    )
    cells["cell"] = details.get("cellrange", "").replace("$", "")
    if "tagcategory" in details or "tagtype" in details:
        controls.Control(*(details.get(name, "") for name in _CONTROL.split())).describe(row)


LAYOUT = Layout(
    "SmartRPA",
    marks=frozenset({"category", "application", "browserurl"}),
    # Exports give the event type the name that XES keeps for an activity.
    roles={"conceptname": "event_type"},
    details=frozenset(_OWN_COLUMNS.split()),
    derive=_derive,
    blank="NaN",
    taken="after",
)
FORK = replace(LAYOUT, marks=frozenset({"category", "coordx", "typedword"}))
"""The fork's logs are often cut down to its own columns."""
