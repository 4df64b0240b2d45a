"""Finds the events that changes name. An event goes by its time, which a longer recording leaves alone."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Iterator
from functools import cached_property
from typing import NamedTuple

from google.protobuf.timestamp_pb2 import Timestamp

from screenmine.v1.corrections_pb2 import Change, Corrections
from screenmine.v1.log_pb2 import Log

MISSING = -1
"""The row of an event that is not named, or that the log lacks."""


class Located(NamedTuple):
    """A change, with the rows of its events."""

    number: int
    change: Change
    at: int
    other: int


def parse(name: str) -> tuple[int, int]:
    """An event's nanoseconds, and its place from 1 among the events at that time. Raises ValueError."""
    text, _, place = name.partition("#")
    time = Timestamp()
    time.FromJsonString(text)
    return time.ToNanoseconds(), int(place or 1)


class Events:
    def __init__(self, log: Log) -> None:
        self.log = log

    def name(self, row: int) -> str:
        time = self.log.events[row].time
        place = self._by_time[time.ToNanoseconds()].index(row) + 1
        return time.ToJsonString() + f"#{place}" * (place > 1)

    def row(self, name: str) -> int:
        try:
            time, place = parse(name)
        except ValueError:
            return MISSING
        rows = self._by_time.get(time, [])
        return rows[place - 1] if 1 <= place <= len(rows) else MISSING

    def locate(self, corrections: Corrections) -> list[Located]:
        changes = enumerate(corrections.changes)
        return [Located(number, one, self.row(one.at), self.row(one.other)) for number, one in changes]

    def rows_of(self, one: Located) -> set[int]:
        """The events that a change takes out of the cases."""
        if one.change.kind == "drop":
            return set(map(self.row, one.change.events)) - {MISSING}
        if one.change.kind != "set_aside" or one.at == MISSING:
            return set()
        if one.other == MISSING:
            return {one.at}
        first, last = sorted((one.at, one.other), key=self.order)
        return {row for row in self.onward(first) if self.order(row) <= self.order(last)}

    def order(self, row: int) -> tuple[str, int, int]:
        event = self.log.events[row]
        return event.operator, event.time.ToNanoseconds(), row

    def onward(self, row: int, step: int = 1) -> Iterator[int]:
        """The event and its operator's later ones, or with a step of -1 the earlier ones."""
        start = bisect_left(self.in_order, self.order(row), key=self.order)
        for index in range(start, len(self.in_order) if step > 0 else -1, step):
            if self.log.events[self.in_order[index]].operator != self.log.events[row].operator:
                return
            yield self.in_order[index]

    def nearest(self, row: int, among: Container[int], step: int = 1) -> int:
        """The event, or the one that stands in for it since it has been set aside."""
        near = () if row == MISSING else self.onward(row, step)
        return next((each for each in near if each in among), MISSING)

    def ends_of_join(self, one: Located, among: Container[int]) -> tuple[int, int]:
        """An event of the earlier case and one of the later."""
        if MISSING in (one.at, one.other):
            return MISSING, MISSING
        first, second = sorted((one.at, one.other), key=self.order)
        return self.nearest(first, among, -1), self.nearest(second, among)

    @cached_property
    def in_order(self) -> list[int]:
        """The rows of each operator, in order of time."""
        return sorted(range(len(self.log.events)), key=self.order)

    @cached_property
    def _by_time(self) -> dict[int, list[int]]:
        rows = defaultdict(list)
        for row, event in enumerate(self.log.events):
            rows[event.time.ToNanoseconds()].append(row)
        return rows
