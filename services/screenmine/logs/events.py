"""Turns the rows of a transcript into events."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from screenmine.errors import InputError
from screenmine.logs import actions, passwords, times
from screenmine.logs.columns import ATTRIBUTE
from screenmine.logs.transcript import Row, Transcript, quoted
from screenmine.v1.log_pb2 import Event
from screenmine.wording import words

FARTHEST = 1_000_000
"""Pixels from the origin; no desktop is wider."""

_TEXTS = ("text", "app", "window", "target", "screenshot", "case_id", "activity", "operator")
_NO_NUMBER = ("", "nan", "na", "n/a", "null", "none", "-")


def build(log: Transcript, date_order: str | None) -> list[Event]:
    """One event for each row, in the same order."""
    passwords.erase(log.rows)
    events, starts = [], times.read(log, date_order)
    for row, moment, end in zip(log.rows, starts, _ends(log, starts, date_order), strict=True):
        event = Event(attributes={plain(name): plain(value) for name, value in row.attributes.items()})
        if row.seconds is not None:
            event.seconds = row.seconds
        for role in _TEXTS:
            setattr(event, role, plain(row.cells.get(role, "")))
        event.time.FromDatetime(moment)
        if end:
            event.end.FromDatetime(end)
        if (offset := moment.utcoffset()) is not None:
            event.utc_offset_minutes = offset // timedelta(minutes=1)
        action = row.cells.get("event_type", "")
        event.type = actions.event_type(action)
        # Where neither the type nor a control says what was done, the action's own name does.
        if not event.target and (not event.type or action in ("copy", "cut", "paste")):
            event.target = plain(words(action))
        x, y = _pixels(log, row, "x"), _pixels(log, row, "y")
        if x is not None and y is not None:
            event.x, event.y = x, y
        events.append(event)
    _fill_operators(events)
    return events


def _ends(log: Transcript, starts: Sequence[datetime], date_order: str | None) -> Sequence[datetime | None]:
    """A column that is only named like an end, such as a meeting's, stays an attribute."""
    if any("end" in row.cells for row in log.rows):
        with suppress(ValueError, ArithmeticError, InputError):
            return times.ends(log, starts, date_order)
    for header in [header for header, use in log.columns.items() if use == "end"]:
        log.columns[header] = ATTRIBUTE
        for row in (row for row in log.rows if "end" in row.cells):
            row.attributes[header] = row.cells["end"]
    return [None] * len(starts)


def plain(text: str) -> str:
    """Text in one Unicode form, without the halves of characters that JSON and file names can hold."""
    return text if text.isascii() else unicodedata.normalize("NFC", text.encode(errors="replace").decode())


def _pixels(log: Transcript, row: Row, axis: str) -> int | None:
    text = row.cells.get(axis, "")
    if text.casefold() in _NO_NUMBER:
        return None
    # 1,316 and 1.316 are both 1316: nobody clicks a pixel from the edge to three decimals.
    digits = re.sub(r"^(-?[1-9])[.,\s'’](\d{3})\b", r"\1\2", text).replace(",", ".")
    try:
        if abs(value := float(digits)) <= FARTHEST:
            return round(value)
    except ValueError:
        pass
    raise log.error(row, f"{axis} is {quoted(text)}, which is no position in pixels")


def _fill_operators(events: Sequence[Event]) -> None:
    """Some loggers name the operator on the events of one source only, and logins ignore letter case."""
    spellings: dict[str, str] = {}
    operator = next((event.operator for event in events if event.operator), "")
    for event in events:
        operator = event.operator or operator
        event.operator = spellings.setdefault(operator.casefold(), operator)
