"""Tells bad input from a fault of ours. A caller builds by hand what a local run gets from a log's reader."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from typing import Any

from google.protobuf.message import Message

from screenmine.errors import InputError
from screenmine.runtime import routines
from screenmine.runtime.methods import CHOICES, choose
from screenmine.v1.log_pb2 import Event, EventType
from screenmine.v1.routine_pb2 import Routine

FIRST_YEAR, LAST_YEAR = 1968, 2201
"""Those of a log's reader, and one more at each end for the time zones."""
SECONDS = range(*(int(datetime(year, 1, 1, tzinfo=UTC).timestamp()) for year in (FIRST_YEAR, LAST_YEAR + 1)))
MINUTES_IN_A_DAY = 24 * 60
EVENT_TYPES = frozenset(EventType.values())

log = logging.getLogger(__name__)


def check_events_in(message: Message) -> None:
    """Checks each event of a request, however deep it lies."""
    for field in _toward_events(message.DESCRIPTOR):
        value = getattr(message, field.name)
        for row, inner in enumerate(value if field.is_repeated else [value]):
            if not isinstance(inner, Event):
                check_events_in(inner)
            elif fault := _fault(inner):
                raise InputError(f"event {row}: {fault}")


def check_routine(routine: Routine, name: str) -> None:
    routines.check(routine, name)
    for stage in CHOICES:
        choose(stage, getattr(routine.methods, stage))
    features = (feature for tree in routine.trees.values() for feature in tree.features)
    asked = {source.activity for feature in features for source in feature.sources if source.type}
    if formless := asked - {form.activity for form in routine.forms}:
        raise InputError(f"{name}: has no form for the activity {min(formless)!r}, which its rules read")


@contextmanager
def blaming(what: str) -> Iterator[None]:
    """For work on parts that the caller has put together, such as a table and the tree to apply to it.

    They can contradict one another in more ways than a check could list. A fault of ours would look the same,
    so the stack is logged.
    """
    try:
        yield
    except InputError, OSError, MemoryError, ImportError:
        raise
    except Exception as error:
        log.warning("a call's input was refused", exc_info=error)
        raise InputError(
            f"{what}: parts are missing or do not fit together ({type(error).__name__})"
        ) from error


def _fault(event: Event) -> str:
    for name, time in ("time", event.time), ("end", event.end):
        if time.seconds not in SECONDS:
            return (
                f"its {name} is not within the years {FIRST_YEAR} to {LAST_YEAR}; "
                f"is {time.seconds} in milliseconds, where seconds are wanted?"
            )
        if not 0 <= time.nanos < 10**9:
            return f"the nanos of its {name} are no part of one second"
    if event.HasField("end") and event.end.ToNanoseconds() < event.time.ToNanoseconds():
        return "it ends before its time"
    if abs(event.utc_offset_minutes) >= MINUTES_IN_A_DAY:
        return "its utc_offset_minutes is a day or more"
    if not 0 <= event.seconds < SECONDS.stop:
        return f"{event.seconds} is no second of a video"
    return "" if event.type in EVENT_TYPES else f"{event.type} is no type of event"


@cache
def _toward_events(kind: Any, around: tuple[Any, ...] = ()) -> list[Any]:
    """The fields of a kind of message that hold events, or messages with events."""
    return [
        field
        for field in kind.fields
        if (inner := field.message_type) not in (None, kind, *around)
        and (inner is Event.DESCRIPTOR or _toward_events(inner, (kind, *around)))
    ]
