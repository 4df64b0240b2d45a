"""Names for the pages, controls and cells that browser and Office loggers describe.

A name must be the same in every case, because a log without screenshots is mined from names alone.
"""

import re
import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from screenmine.logs import actions, passwords
from screenmine.logs.transcript import Row

LONGEST_CAPTION = 80
"""Characters; longer text is content."""

_CAPTIONED_TAGS = ("a", "button", "label", "summary")
_BUTTON_TYPES = ("submit", "button", "reset")
_CELL = re.compile(r"([A-Z]{1,3})\d+(?::([A-Z]{1,3})\d+)?")


@dataclass(frozen=True)
class Control:
    """An element of a web page."""

    tag: str
    type: str
    name: str
    id: str
    title: str
    inner_text: str
    value: str
    checked: str
    path: str = ""

    def describe(self, row: Row) -> None:
        """Gives the row its target, and the value that its action left there."""
        kind = self.type.lower()
        row.secret = kind == "password" or passwords.named_in(self.name)
        row.cells.setdefault("target", self._name())
        if kind == "checkbox":
            row.cells.setdefault("text", "true" if self.checked.lower() in ("true", "1", "1.0") else "false")
        # On a click, a field's value is only what it held before.
        elif kind == "radio" or actions.event_type(row.cells.get("event_type", "")) not in actions.CLICKS:
            row.cells.setdefault("text", self.value)

    def _name(self) -> str:
        captions = []
        if self.tag.lower() in _CAPTIONED_TAGS:
            captions.append(self.inner_text)
        if self.type.lower() in _BUTTON_TYPES:
            captions.append(self.value)
        names = [name for name in (self.name, self.id) if not (self.path and _made_up(name))]
        for name in (*captions, *names, self.title):
            if 0 < len(name := " ".join(name.split())) <= LONGEST_CAPTION:
                return name
        kind = (self.type or self.tag).lower()
        return f"{kind} {zlib.crc32(self.path.encode(errors='replace')) & 0xFFFF:04x}" if self.path else kind


def page(url: str) -> str:
    """An address without its scheme, login, query and record numbers."""
    address, _, fragment = url.partition("#")
    route = fragment if fragment.startswith("/") else ""
    path = address.partition("?")[0].partition(";")[0].split("://")[-1].rstrip("/") + route.partition("?")[0]
    host, *parts = path.split("/")
    return "/".join([host.rpartition("@")[2], *("*" if p.isdigit() or _made_up(p) else p for p in parts)])


def sheet(workbook: str, name: str) -> str:
    return " / ".join(filter(None, (workbook, name)))


def name_columns(rows: Sequence[Row]) -> None:
    """Where each case has its own row of a sheet, the column is the stable name of a cell."""
    by_column = defaultdict(list)
    for row in rows:
        if cell := _CELL.fullmatch(row.cells.get("cell", "")):
            by_column[row.cells.get("window"), ":".join(filter(None, cell.groups()))].append(row)
    for (_, column), members in by_column.items():
        # The cells of a form are come back to in every case; those of a list once or twice.
        is_list = 3 * len({row.cells["cell"] for row in members}) > len(members)
        for row in members:
            row.cells.setdefault("target", f"column {column}" if is_list else row.cells["cell"])


def _made_up(name: str) -> bool:
    """Whether a name was generated for one visit, as `kTunGIiKBemRYOxM` and `67c8dd0db8f398f8` are."""
    if re.fullmatch(r"[0-9a-f-]{12,}", name):
        return True
    runs = re.findall(r"[A-Z]?[a-z]+|[A-Z]", name) if name.isalnum() and not name.isupper() else []
    # Names that people write are made of words.
    no_words = [run for run in runs if len(run) < 3 or not re.search("[aeiou]", run, re.IGNORECASE)]
    return len(name) >= 12 and len(runs) >= 4 and 2 * len(no_words) >= len(runs)
