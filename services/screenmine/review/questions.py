"""What the product doubts, as questions with pictures. Those that can spoil the most come first."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby, islice
from math import ceil
from statistics import median
from typing import NamedTuple

from screenmine.corrections import LONGEST_NAME
from screenmine.discovery.doubts import alike_screens
from screenmine.report.rulebook import Rulebook
from screenmine.review import conditions
from screenmine.review.mining import Outcome
from screenmine.review.words import Words
from screenmine.v1.decision_pb2 import Candidate, Condition, Decision
from screenmine.v1.process_pb2 import Case
from screenmine.v1.table_pb2 import Feature
from screenmine.wording import counted, listed, sentence

OF_A_KIND = 3
"""So many questions of one kind are asked at a time. The next come as those are answered."""
ODD_RATIO = 2.5
"""A case with so many times the usual number of events may be two. With so many times fewer, a part."""
FRAMES = 4


class Shot(NamedTuple):
    row: int
    caption: str
    boxes: Sequence[Sequence[int]] = ()
    """With some, the picture is a close-up of them."""


class Answer(NamedTuple):
    text: str
    change: dict[str, str]


class Link(NamedTuple):
    text: str
    page: str
    place: dict[str, str | int]


@dataclass(frozen=True)
class Question:
    topic: str
    title: str
    text: str
    shots: Sequence[Shot] = ()
    answers: Sequence[Answer] = ()
    links: Sequence[Link] = ()
    accept: dict[str, str] = field(default_factory=dict)
    """The change that leaves things as they are, and ends the question."""


def of(now: Outcome) -> list[Question]:
    decisions = [each for each in now.decisions if not each.detour]
    return _open(
        now,
        _doubts(now),
        _no_decision(now, decisions),
        (_unexplained(now, each) for each in decisions if not each.explained),
        (one for each in decisions for one in _leads(now, each, each.candidates[:1])),
        _alike_screens(now),
        (one for each in decisions for one in _rivals(now, each)),
        _odd_cases(now),
        (one for each in decisions for one in _exceptions(now, each)),
    )


def of_decision(now: Outcome, decision: Decision) -> list[Question]:
    leads = _leads(now, decision, decision.candidates)
    return _open(now, leads, _rivals(now, decision), _exceptions(now, decision))


def evidence(now: Outcome, condition: Condition) -> list[Shot]:
    """Close-ups of a case in which a condition holds, and of one in which it does not."""
    shots = []
    for holds in True, False:
        cases = groupby((one for one in condition.evidence if one.holds == holds), lambda one: one.case)
        for case, marks in islice(cases, 1):
            for row, own in groupby(marks, lambda one: one.row):
                taken = listed([one.branch for one in now.learnt.choices(now.learnt.cases[case])])
                caption = f"{'Holds' if holds else 'Does not hold'} in case {case}: {taken}"
                shots.append(Shot(row, caption.removesuffix(": "), [list(one.box) for one in own]))
    return shots


def _open(now: Outcome, *kinds: Iterable[Question]) -> list[Question]:
    accepted = {(one.at, one.text) for one in now.corrections.changes if one.kind == "accept"}

    def is_open(question: Question) -> bool:
        return (question.accept.get("at"), question.accept.get("text")) not in accepted

    return [*chain.from_iterable(islice(filter(is_open, kind), OF_A_KIND) for kind in kinds)]


def _accept(now: Outcome, row: int, text: str) -> dict[str, str]:
    words = " ".join(text.split())[:LONGEST_NAME].strip()
    return {"kind": "accept", "at": now.miner.events.name(row), "text": words}


def _about(now: Outcome, decision: Decision, kind: str, **more: str) -> dict[str, str]:
    at = now.miner.events.name(decision.observations[0].row)
    return {"kind": kind, "at": at, "decision": decision.id, **more}


def _about_feature(now: Outcome, decision: Decision, kind: str, feature: Feature) -> dict[str, str]:
    """A rejection is of the whole field, or it would come back in another form."""
    is_plain = kind == "reject" and len(feature.sources) == 1
    name = feature.sources[0].field if is_plain else feature.id
    return _about(now, decision, kind, feature=name, other=conditions.seen_at(now, feature))


def _feature(now: Outcome, decision: Decision, name: str) -> Feature:
    return next(one.feature for one in now.learnt.tables[decision.id].columns if one.feature.id == name)


def _doubts(now: Outcome) -> Iterator[Question]:
    """Those about screens have questions of their own. The others are shown on the longest case."""
    found = now.learnt.discovery
    for doubt in (each for each in found.doubts if each not in alike_screens(found)):
        longest = max(map(_rows_of, found.cases), key=len, default=[0])
        yield Question(
            "In doubt",
            "Is the recording read rightly?",
            doubt,
            _frames(now, longest),
            links=[Link("Check the cases", "recording", {"row": longest[0]})],
            accept=_accept(now, now.miner.events.in_order[0], doubt),
        )


def _rows_of(case: Case) -> list[int]:
    return [*dict.fromkeys(row for visit in case.visits for row in visit.rows)]


def _frames(now: Outcome, rows: Sequence[int]) -> list[Shot]:
    return [Shot(row, Words(now).screen(row)) for row in rows[:: ceil(len(rows) / FRAMES)]]


def _no_decision(now: Outcome, decisions: Sequence[Decision]) -> Iterator[Question]:
    if not decisions:
        yield Question(
            "No decision",
            "Where does the operator choose?",
            "All cases seem to go the same way. If one screen is really two, split it. "
            "Otherwise mark the action that decides, in the timeline.",
            [Shot(rows[0], now.discovered.activities[one].name) for one, rows in now.screenshots.items()][
                :FRAMES
            ],
            links=[
                Link("Look at the screens", "all_screens", {}),
                Link("Open the timeline", "recording", {}),
            ],
            accept=_accept(now, now.miner.events.in_order[0], "nothing is decided in this recording"),
        )


def _unexplained(now: Outcome, decision: Decision) -> Question:
    examples = {each.branch: each for each in reversed(decision.observations)}
    row = decision.observations[0].row
    return Question(
        "No rule",
        f"What decides the way {Words(now).place(decision)}?",
        f"Nothing that was read explains these {counted(len(decision.observations), 'choice')}. "
        "The reason may stand where no field was found, or on a screen that was put into the case before.",
        [Shot(each.row, f"Case {each.case}: {branch}") for branch, each in examples.items()][:FRAMES],
        [Answer("Nothing is decided here", _about(now, decision, "no_decision"))],
        [
            Link("State a rule", "decision", {"id": decision.id}),
            Link("Draw a field", "screen", {"row": row}),
            Link("Check the cases", "recording", {"row": row}),
        ],
        _accept(now, row, "the decision has no rule"),
    )


def _leads(now: Outcome, decision: Decision, leads: Sequence[Candidate]) -> Iterator[Question]:
    for lead in (each for each in leads if each.rules and each.features):
        rule = max(lead.rules, key=lambda each: (-len(each.exceptions) / max(each.support, 1), each.support))
        row = next(each.row for each in decision.observations if each.branch == rule.branch)
        answers = []
        if when := conditions.stated(now, rule, lead.features):
            change = {"at": now.miner.events.name(row), "name": rule.branch, "when": json.dumps(when)}
            answers.append(Answer("Yes, that is the rule", _about(now, decision, "rule") | change))
        answers += [
            Answer(f"No, leave out {each.subject}", _about_feature(now, decision, "reject", each))
            for each in lead.features
        ]
        yield Question(
            "Unproven lead",
            f"Is it '{rule.branch}' when {rule.text}?",
            f"That fits {rule.support} of {counted(rule.support + len(rule.exceptions), 'case')} "
            f"{Words(now).place(decision)}, which may be chance.",
            [shot for each in rule.conditions for shot in evidence(now, each)][:FRAMES],
            answers,
        )


def _rivals(now: Outcome, decision: Decision) -> Iterator[Question]:
    def answer(condition: Condition, tested: str) -> Answer:
        change = _about_feature(now, decision, "prefer", _feature(now, decision, condition.feature))
        return Answer(
            sentence(condition.text), change | {"instead_of": tested * (condition.feature != tested)}
        )

    settled = {one.feature for one in now.corrections.changes if one.kind == "prefer"}
    tests = {one.text: one for rule in decision.rules for one in rule.conditions}
    for text, rivals in groupby(decision.rivals, lambda rival: rival.instead_of):
        if (own := tests[text]).feature not in settled:
            equals = [own, *(rival.condition for rival in rivals)]
            yield Question(
                "Equally good explanations",
                f"Which of these decides {Words(now).place(decision)}?",
                "No recorded case tells them apart. The rules test the first.",
                [
                    shot._replace(caption=sentence(each.text))
                    for each in equals
                    for shot in evidence(now, each)[:1]
                ],
                [answer(each, own.feature) for each in equals],
            )


def _alike_screens(now: Outcome) -> Iterator[Question]:
    for one, other in alike_screens(now.learnt.discovery).values():
        ours, theirs = now.screenshots[one.id], now.screenshots[other.id]
        name = now.miner.events.name
        yield Question(
            "Screens",
            f"Are '{one.name}' and '{other.name}' one screen?",
            "They have most of their wording in common.",
            [
                Shot(rows[0], f"{each.name}, {counted(len(rows), 'screenshot')}")
                for each, rows in ((one, ours), (other, theirs))
            ],
            [Answer("Yes, merge them", {"kind": "merge", "at": name(ours[0]), "other": name(theirs[0])})],
            accept=_accept(now, ours[0], f"the screen is not '{other.found_as[0]}'"),
        )


def _odd_cases(now: Outcome) -> Iterator[Question]:
    odd = []
    for part in now.discovered.routines.values():
        usual = median(len(_rows_of(case)) for case in part.cases.values())
        for case in (each for each in part.cases.values() if not each.partial):
            ratio = len(_rows_of(case)) / usual
            odd.append((max(ratio, 1 / ratio), case, usual))
    for ratio, case, usual in sorted(odd, key=lambda each: -each[0]):
        if ratio >= ODD_RATIO:
            rows = _rows_of(case)
            yield Question(
                "Odd case",
                f"Is case {case.id} {'more than one case' if len(rows) > usual else 'a part of another'}?",
                f"It has {counted(len(rows), 'event')}, where {usual:g} are usual.",
                _frames(now, rows),
                [Answer("Leave the case out", {"kind": "drop", "at": now.miner.events.name(rows[0])})],
                [Link("Cut it" if len(rows) > usual else "Join it", "recording", {"row": rows[0]})],
                _accept(now, rows[0], "the case is whole"),
            )


def _exceptions(now: Outcome, decision: Decision) -> Iterator[Question]:
    table = now.learnt.tables[decision.id]
    book, places = Rulebook(decision.rules, table), {each.row: n for n, each in enumerate(table.observations)}
    for row, exception in book.exceptions.items() if decision.explained else ():
        marks = [mark for each in book.inputs.values() for mark in each.column.marks[places[row]].marks]
        said = f"say '{exception.expected}'" if exception.expected else "give no answer"
        shots = [
            Shot(
                at,
                f"What the rules test on {now.learnt.activity_at(at).name}",
                [list(one.box) for one in own],
            )
            for at, own in groupby(sorted(marks, key=lambda one: one.row), lambda one: one.row)
        ]
        yield Question(
            "Exception",
            f"Why did case {exception.seen.case} take '{exception.seen.branch}'?",
            f"The rules {said}, because {exception.why}.",
            [*shots, Shot(row, "The choice")][-FRAMES:],
            [Answer("Leave the case out", {"kind": "drop", "at": now.miner.events.name(row)})],
            [Link("See it in the timeline", "recording", {"row": row})],
            _accept(now, row, "the exception stays"),
        )
