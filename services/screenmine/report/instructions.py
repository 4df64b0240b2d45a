"""Each routine's steps in plain words, with or without what may be personal."""

import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import groupby

from screenmine.report import markup
from screenmine.report.findings import Findings
from screenmine.report.graph import Node
from screenmine.report.privacy import NAME_LETTERS, is_sensitive, may_name_someone, words_in
from screenmine.v1.process_pb2 import Case
from screenmine.v1.steps_pb2 import Cut, Entry, Piece, Procedure, Step, Target
from screenmine.wording import counted, listed

_WORD = re.compile(r"[^\W\d_]{2}[^\W\d_A-Z]|[^\W\d_]{5}")
"""A word may be a name. A short code in capitals, such as `PAY-`, is none."""
_VERBS = {
    "pick": "Pick",
    "press": "Press",
    "tick": "Tick",
    "untick": "Untick",
    "enter": "Fill in",
    "choose": "Choose in",
}
_KINDS = {"input": "the field", "switch": "the box", "icon": "the icon", "text": "the link"}


def worded(procedures: Sequence[Procedure], findings: Findings) -> list[Procedure]:
    """Copies in which each step, target, entry and effect has its `text`."""
    copies = deepcopy(list(procedures))
    for procedure in copies:
        procedure.routine = findings.routine_of(Case(routine=procedure.routine))
    for step in (step for procedure in copies for step in procedure.steps):
        step.text, step.effect.text = _instruction(step, findings), _effect(step, findings)
        if step.HasField("target"):
            step.target.text = _finding(step.target)
        if step.HasField("entry"):
            step.entry.text = _origin(step.entry)
    return copies


def redacted(whole: Findings, shown: Findings) -> list[Procedure]:
    """Copies with the branches' names of the `shown` findings, and no text that may name someone."""
    copies = deepcopy(list(whole.procedures))
    operators = {word for word in words_in(*whole.operators) if len(word) >= NAME_LETTERS}

    def is_personal(name: str) -> bool:
        return is_sensitive(name) or not operators.isdisjoint(words_in(name))

    def renamed(decision: str) -> dict[str, str]:
        pairs = zip(whole.points[decision].branches, shown.points[decision].branches, strict=True)
        return {old.name: new.name for old, new in pairs}

    for step in (step for procedure in copies for step in procedure.steps):
        names = renamed(step.decision) if step.decision else {}
        is_hidden = any(names[each] != each for each in step.branches) and not step.HasField("entry")
        step.branches[:] = [names[each] for each in step.branches]
        # The operator's own menu is a link that is clicked in every case too.
        is_link = step.target.kind == "words" and not step.commits
        if is_hidden or is_personal(step.target.name) or (is_link and may_name_someone(step.target.name)):
            step.target.name = ""
        for piece in step.entry.pieces:
            if is_personal(piece.field.name):
                piece.field.name = ""
            if _may_be_personal(piece.text):
                piece.text, step.entry.withheld = "", True
        rules = (rule for each in shown.decisions if each.id == step.entry.decision for rule in each.rules)
        chosen = {rule.branch for rule in rules}
        for branch, value in list(step.entry.by_branch.items()):
            if branch not in chosen or (value != branch and _may_be_personal(value)):
                del step.entry.by_branch[branch]
                step.entry.withheld = True
    return worded(copies, shown)


def of_routine(findings: Findings, routine: str) -> list[Step]:
    return [step for each in findings.procedures if each.routine == routine for step in each.steps]


def of_task(steps: Sequence[Step], node: Node) -> list[str]:
    """In sentences, the steps of the stay on a screen that a node of the process stands for."""
    stays = [
        list(stay)
        for activity, stay in groupby(steps, lambda step: step.activity)
        if activity == node.activity
    ]
    fitting = (
        stay
        for stay in stays
        if any(
            step.decision == node.decision if node.decision else step.effect.next == node.place
            for step in stay
        )
    )
    return list(map(_sentence, next(fitting, stays[0] if stays else [])))


def _sentence(step: Step) -> str:
    value = f" ({step.entry.text})" if step.entry.text else ""
    is_conditional = step.branches and step.entry.origin != "decision"
    return f"{step.text}{value}" + (f", for {listed(step.branches, 'or')}." if is_conditional else ".")


def document(procedures: Sequence[Procedure]) -> dict[str, object]:
    """The content of `steps.json`, less its format."""
    return {
        "routines": [markup.fields(each) for each in procedures],
        "transfers": [each for procedure in procedures for each in _transfers(procedure)],
    }


def _may_be_personal(text: str) -> bool:
    return bool(_WORD.search(text)) or is_sensitive(text)


def _transfers(procedure: Procedure) -> Iterator[dict[str, object]]:
    for step in procedure.steps:
        for name in dict.fromkeys(each.field.name for each in step.entry.pieces if each.HasField("field")):
            yield {
                "routine": procedure.routine,
                "from": name,
                "to": step.target.name,
                "text": step.entry.text,
                "support": step.entry.support,
                "cases": step.entry.cases,
            }


def _instruction(step: Step, findings: Findings) -> str:
    if step.verb == "key":
        return f"Press the {'keys' if '+' in step.keys else 'key'} {step.keys}"
    if step.verb == "go":
        following = findings.activities.get(step.effect.next)
        return f"Go to {following.name}" if following else "Take the branch" if step.branches else "Go on"
    if step.target.kind == "row":
        return "Double-click the record's row" if step.target.double_click else "Pick the record's row"
    thing = f"'{step.target.name}'" if step.target.name else _KINDS.get(step.target.kind, "the control")
    verb = "Double-click" if step.target.double_click and step.verb == "press" else _VERBS[step.verb]
    return f"{verb} {thing}"


def _finding(target: Target) -> str:
    match target.kind:
        case "":
            return "by the name that the log gives it" if target.name else "the log does not show where"
        case "row":
            icon, side = abs(target.listing.icon), "after" if target.listing.icon > 0 else "before"
            place = "at its usual place in the row" if target.listing.HasField("offset") else "on its text"
            place = f"on icon {icon} of the {target.listing.icons} {side} its text" if icon else place
            return f"under the table's heads, {place}"
        case "words" if not target.twin:
            return "by its words"
    beside = f"by its place beside {counted(len(target.landmarks), 'label')} of the screen"
    return f"by its words, and {beside}" if target.kind == "words" else beside


def _effect(step: Step, findings: Findings) -> str:
    if step.HasField("entry"):
        return "the field shows the value"
    if step.verb in ("tick", "untick"):
        return f"it is {'' if step.verb == 'tick' else 'not '}checked"
    if following := findings.activities.get(step.effect.next):
        return f"{following.name} comes up"
    if step.effect.labels:
        return "the usual new text comes up"
    return "the screen's text changes" if step.effect.changes else "nothing shows it"


def _origin(entry: Entry) -> str:
    match entry.origin:
        case "secret":
            return "a password, which is not learnt"
        case "unexplained":
            return "a value that nothing explains"
        case "decision":
            values = listed([f"'{each}'" for each in sorted({*entry.by_branch.values()})], "or")
            return "the value that is decided" + f": {values}" * (not entry.withheld)
    return ", then ".join(map(_piece, entry.pieces))


def _piece(piece: Piece) -> str:
    if not piece.HasField("field"):
        return f"'{piece.text}'" if piece.text else "a fixed text"
    text = f"'{piece.field.name}'" if piece.field.name else "a field"
    text += " of the picked row" * (piece.field.side == "row")
    for cut in piece.cuts:
        text = f"{_part(cut)} of {text}"
    if piece.number:
        _, mark, decimals = piece.number
        places = f" and {counted(int(decimals), 'decimal')}" if decimals else ""
        return f"the number in {text}, with a decimal {'comma' if mark == ',' else 'point'}{places}"
    if piece.date:
        spelling = (
            piece.date[1].replace("%d", "DD").replace("%m", "MM").replace("%Y", "YYYY").replace("%y", "YY")
        )
        return f"the date in {text}, as {spelling}"
    return f"{text} in {piece.letter_case} case" if piece.letter_case else text


def _part(cut: Cut) -> str:
    noun = "word" if cut.separator == " " else "part"
    between = f" (between '{cut.separator.strip()}')" * (cut.separator != " ")
    if cut.rest:
        return f"all from {noun} {cut.part + 1}{between}"
    if cut.part == -1:
        return f"the last {noun}{between}"
    return f"{noun} {cut.part + 1}{between}" if cut.part >= 0 else f"{noun} {-cut.part} from the end{between}"
