"""The process as a graph, which the report's map and the BPMN file both draw."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

from screenmine.report.figures import whole
from screenmine.report.findings import Findings
from screenmine.v1.process_pb2 import Case

MAX_VARIANTS = 50
"""How many variants are drawn. The rarer ones beyond would bury the routine in lines."""


class Node(NamedTuple):
    kind: Literal["start", "screen", "rules", "gateway", "join", "end"]
    activity: str = ""
    decision: str = ""
    place: str = ""
    """Tells apart the nodes that are otherwise alike, such as two places of one screen."""


class Edge(NamedTuple):
    source: Node
    target: Node
    branch: str = ""


START = Node("start")


@dataclass(frozen=True)
class Graph:
    edges: Counter[Edge]
    """How often each was taken."""
    stays: dict[Node, list[float]]
    """The seconds spent on each visit to a screen."""
    cases: int
    """How many cases are drawn."""


def build(findings: Findings) -> Graph:
    """The graph of the whole cases.

    A screen that the routine comes back to has a node for each decision that is due there, and for
    each way on that follows from where the case came from.
    """
    variants = findings.discovery.variants[:MAX_VARIANTS]
    cases = whole([findings.cases[case] for variant in variants for case in variant.cases])

    ways_on: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for case in cases:
        for visit, (before, after) in zip(case.visits, _neighbours(case), strict=True):
            if not visit.branch:
                ways_on[before, visit.activity][after] += 1

    edges: Counter[Edge] = Counter()
    stays: dict[Node, list[float]] = defaultdict(list)
    for case in cases:
        path = [(START, "")]
        for visit, (before, _), stay in zip(
            case.visits, _neighbours(case), findings.stays(case), strict=True
        ):
            if visit.branch:
                screen = Node("screen", visit.activity, visit.decision)
                path += [(screen, ""), (screen._replace(kind="gateway"), visit.branch)]
            else:
                [(usual, _)] = ways_on[before, visit.activity].most_common(1)
                screen = Node("screen", visit.activity, place=usual)
                path.append((screen, ""))
            stays[screen].append(stay)
        # An end of its own for each last screen spares the picture the long lines to a common one.
        last, branch = path[-1]
        path.append((last._replace(kind="end", place=f"{last.place}/{branch}"), ""))
        edges.update(Edge(source, target, branch) for (source, branch), (target, _) in pairwise(path))
    return Graph(edges, dict(stays), len(cases))


def _neighbours(case: Case) -> Iterator[tuple[str, str]]:
    """The activities before and after each visit."""
    activities: Sequence[str] = ["", *(visit.activity for visit in case.visits), ""]
    return zip(activities, activities[2:], strict=False)
