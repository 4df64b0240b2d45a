"""The recording as stretches of events, each of one case or of none."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from screenmine.review.mining import Outcome
from screenmine.v1.process_pb2 import Case, Visit

PAGE_EVENTS = 120
"""A page ends with the stretch that takes it past so many events. A longer stretch is cut."""
NEIGHBOURS = 3
"""A case can be joined with so many on either side."""
REACH = 40
"""So many events can be set aside at once."""


class Stretch(NamedTuple):
    case: Case | None
    rows: list[int]


@dataclass(frozen=True)
class Timeline:
    now: Outcome
    row: int
    """The event that is looked at."""

    @cached_property
    def stretches(self) -> list[Stretch]:
        visits, cases = self.now.discovered.visits, self.now.discovered.cases
        runs = groupby(self.now.miner.events.in_order, lambda row: visits[row][0].id if row in visits else "")
        return [
            Stretch(cases.get(case), rows[start : start + PAGE_EVENTS])
            for case, rows in ((case, list(run)) for case, run in runs)
            for start in range(0, len(rows), PAGE_EVENTS)
        ]

    @cached_property
    def pages(self) -> list[list[Stretch]]:
        pages: list[list[Stretch]] = [[]]
        for stretch in self.stretches:
            if sum(len(each.rows) for each in pages[-1]) >= PAGE_EVENTS:
                pages.append([])
            pages[-1].append(stretch)
        return pages

    @cached_property
    def page(self) -> int:
        return next(n for n, page in enumerate(self.pages) if any(self.row in each.rows for each in page))

    @property
    def case(self) -> Case | None:
        return self.now.discovered.visits.get(self.row, (None,))[0]

    def step(self, by: int) -> int | None:
        """The row of the next event, or with -1 that of the one before."""
        rows = self.now.miner.events.in_order
        return rows[at] if 0 <= (at := rows.index(self.row) + by) < len(rows) else None

    def following(self) -> list[int]:
        return [row for row, _ in zip(self.now.miner.events.onward(self.row), range(REACH), strict=False)]

    def neighbours(self) -> list[tuple[Case, int, int]]:
        """The cases nearby, the one before first. Each has its event and this case's that face each other."""
        if not (case := self.case):
            return []
        cases = list(self.now.discovered.discovery.cases)
        at = [each.id for each in cases].index(case.id)
        first, last = case.visits[0].rows[0], case.visits[-1].rows[-1]
        earlier = [(each, each.visits[-1].rows[-1], first) for each in cases[max(at - NEIGHBOURS, 0) : at]]
        later = [(each, each.visits[0].rows[0], last) for each in cases[at + 1 : at + 1 + NEIGHBOURS]]
        return [*reversed(earlier), *later]

    def choices(self, case: Case) -> list[Visit]:
        """Until the rules are learnt, a choice that may be a mere habit is not known to be a decision."""
        found = self.now.learnt if self.now.is_learnt else self.now.discovered
        return [
            one for one in found.choices(found.cases[case.id]) if not found.points[one.decision].tentative
        ]
