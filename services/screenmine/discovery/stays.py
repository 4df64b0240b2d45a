"""An operator's events as a sequence of stays on screens."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from screenmine.discovery.views import View


@dataclass(frozen=True, slots=True)
class Stay:
    activity: str
    views: list[View]

    @property
    def control(self) -> str:
        """The label of what was clicked to leave."""
        return self.views[-1].clicked or ""


NOWHERE = Stay("", [])
"""What comes before an operator's first stay, and after the last."""


def stays(placed: Iterable[tuple[str, View]]) -> list[Stay]:
    """Joins the consecutive events of each activity."""
    return [
        Stay(activity, [view for _, view in run]) for activity, run in groupby(placed, lambda each: each[0])
    ]


def without(sequence: Sequence[Stay], activities: Iterable[str]) -> list[Stay]:
    left_out = set(activities)
    return stays(
        (stay.activity, view) for stay in sequence if stay.activity not in left_out for view in stay.views
    )


def usual_count(counts: Collection[int]) -> int:
    """How often the main screens are visited: the count that the most visits share, give or take a tenth."""
    return max(
        counts, key=lambda usual: sum(n for n in counts if abs(n - usual) <= usual / 10 + 1), default=0
    )
