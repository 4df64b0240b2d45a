"""The cases around a threshold, as a strip of dots for each branch."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from screenmine.report.rulebook import Input, Rulebook
from screenmine.v1.table_pb2 import Sight
from screenmine.wording import quantity

DOTS_A_SIDE = 30
"""The cases nearest to a threshold. More would run together, and far ones would squeeze the gap shut."""


@dataclass(frozen=True)
class Point:
    place: float
    """From 0 at the plot's left to 1 at its right."""
    text: str
    case: str = ""


@dataclass(frozen=True)
class Plot:
    feature: str
    threshold: Point
    ends: tuple[Point, Point]
    gap: tuple[Point, Point]
    """The nearest cases on either side."""
    strips: dict[str, Sequence[Point]]
    """By branch."""


def plots(book: Rulebook) -> Iterator[Plot]:
    """One for each threshold with cases on both sides, of the cases in which that threshold decides."""
    for name, tested in book.inputs.items():
        for threshold in tested.thresholds:
            lines = [
                line
                for line in book.lines
                for one in line.rule.conditions
                if one.feature == name and threshold in [end for _, end in one.interval.ListFields()]
            ]
            cases = sorted(
                (tested.column.values[index], seen.case, seen.branch)
                for index, seen in enumerate(book.observations)
                if seen.branch and tested.column.sights[index] == Sight.SIGHT_SEEN
                if any(book.holds(line, index, but_for=name) for line in lines)
            )
            below = [case for case in cases if case[0] <= threshold][-DOTS_A_SIDE:]
            above = [case for case in cases if case[0] > threshold][:DOTS_A_SIDE]
            if below and above:
                yield _plot(tested, threshold, below, above)


def _plot(
    tested: Input, threshold: float, below: list[tuple[float, str, str]], above: list[tuple[float, str, str]]
) -> Plot:
    least, most = below[0][0], above[-1][0]

    def point(value: float, case: str = "") -> Point:
        return Point((value - least) / (most - least), quantity(tested.feature, value), case)

    cases = below + above
    branches = dict.fromkeys(branch for _, _, branch in cases)
    return Plot(
        tested.feature.id,
        point(threshold),
        ends=(point(least), point(most)),
        gap=(point(below[-1][0]), point(above[0][0])),
        strips={
            name: [point(value, case) for value, case, took in cases if took == name] for name in branches
        },
    )
