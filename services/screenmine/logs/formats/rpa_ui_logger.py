"""The layout of RPA UI Logger, which logs a browser, Excel and the clipboard."""

from collections.abc import Mapping

from screenmine.logs.columns import Layout
from screenmine.logs.formats import controls
from screenmine.logs.transcript import Row

_TARGET = """
    workbookname sheetname id classname tagname type name value innertext checked href option title innerhtml
"""


def _derive(row: Row, details: Mapping[str, str]) -> None:
    target = {name: details.get(f"target{name}", "") for name in _TARGET.split()}
    if "content" in details:
        row.cells.setdefault("text", details["content"])
    if target["workbookname"]:
        row.cells.setdefault("window", controls.sheet(target["workbookname"], target["sheetname"]))
        row.cells.setdefault("text", target["value"])
        row.cells["cell"] = target["id"].replace("$", "")
        return
    row.cells.setdefault("window", controls.page(details.get("url", "")))
    if target["tagname"]:
        parts = ("tagname", "type", "name", "id", "title", "innertext", "value", "checked")
        controls.Control(*(target[part] for part in parts)).describe(row)


LAYOUT = Layout(
    "RPA UI Logger",
    marks=frozenset({"targetapp", "eventtype", "targetid"}),
    details=frozenset({"url", "content", *(f"target{name}" for name in _TARGET.split())}),
    derive=_derive,
)
