"""What the report says of one decision."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from screenmine.report import tree
from screenmine.report.exhibits import Exhibit, Exhibitor
from screenmine.report.plots import Plot, plots
from screenmine.report.rulebook import Rulebook
from screenmine.v1.decision_pb2 import Candidate, Condition, Decision, Rival
from screenmine.v1.process_pb2 import Activity, DecisionPoint

IN_FULL = 8
"""How many features are shown on whole screens. Only a tree that has overfitted has more."""

LEADS = 3
"""How many candidates an analyst will look into. decisions.json has the others."""


@dataclass(frozen=True)
class Chapter:
    number: int
    routine: str
    """Under which it stands: the first of those whose cases take the decision."""
    decision: Decision
    point: DecisionPoint
    activity: Activity
    taken: Counter[str]
    """How often each branch was taken."""
    book: Rulebook
    tree: tree.Node
    exhibits: Sequence[Exhibit]
    plots: Sequence[Plot]
    is_detour: bool
    rivals: Sequence[tuple[Rival, Exhibit]]
    candidates: Sequence[tuple[Candidate, Sequence[Condition]]]
    lead: Sequence[Exhibit]
    """The first candidate's evidence. The others are too weak to uncover anything for."""

    @property
    def place(self) -> str:
        """A value is chosen on its screen, and a way after it."""
        is_value = not any(branch.next for branch in self.point.branches)
        return "on" if is_value else "after"

    @property
    def drivers(self) -> list[str]:
        """What the choice depends on, each as the end of a sentence."""
        return [f"whether {one.title}" if one.is_flag else one.title for one in self.book.inputs.values()]


def write(number: int, routine: str, decision: Decision, book: Rulebook, exhibitor: Exhibitor) -> Chapter:
    findings, table = exhibitor.findings, exhibitor.table
    point = findings.points[decision.id]
    taken = [seen for seen in decision.observations if seen.branch]

    conditions = book.distinct_conditions()
    firsts = [next(one for one in conditions if one.feature == name) for name in book.inputs][:IN_FULL]
    # What is not proven has no values in the report that is passed on, and so no pictures.
    rivals, candidates = (decision.rivals, decision.candidates) if findings.options.show_data else ([], [])
    leads = [(one, Rulebook(one.rules, table).distinct_conditions()) for one in candidates[:LEADS]]
    return Chapter(
        number,
        routine,
        decision,
        point,
        findings.activities[point.activity],
        Counter(seen.branch for seen in taken),
        book,
        tree.grow(book),
        exhibits=[exhibitor.exhibit(one, in_full=one in firsts) for one in conditions],
        plots=list(plots(book)),
        is_detour=decision.id in findings.detours,
        rivals=[(rival, exhibitor.exhibit(rival.condition, in_full=False)) for rival in rivals],
        candidates=leads,
        lead=[exhibitor.exhibit(one, in_full=False) for _, tests in leads[:1] for one in tests],
    )
