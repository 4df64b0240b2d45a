"""One routine as a task for Robot Framework, whose keywords are in `screenmine.robot.keywords`."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from screenmine.report import instructions
from screenmine.report.findings import Findings
from screenmine.v1.steps_pb2 import Step

_HEAD = """\
*** Settings ***
Documentation     Works a routine that screenmine mined. To edit it, copy it and set RESULT.
...               It only logs its steps, unless it is run as: robot --variable ACT:True task.robot
Library           screenmine.robot.keywords.Keywords
Suite Setup       Start Robot    ${{RESULT}}    ${{ROUTINE}}    act=${{ACT}}    journal=${{JOURNAL}}
Suite Teardown    Stop Robot


*** Variables ***
${{RESULT}}     ${{CURDIR}}{up}
${{ROUTINE}}    {routine}
${{ACT}}        False
${{CASES}}      1000
${{JOURNAL}}    ${{EMPTY}}


*** Tasks ***
Work The Cases
    FOR    ${{_}}    IN RANGE    ${{CASES}}
        ${{found}} =    Begin Case
        IF    not $found    BREAK
        Work One Case
        End Case
    END


*** Keywords ***
Work One Case
"""


def export(findings: Findings, routine: str, folder: str) -> bytes:
    """`folder` is where the file lies within the result."""
    steps = instructions.of_routine(findings, routine)
    lines = list(_lines(findings, steps[steps[0].target.kind == "row" :])) or ["No Operation"]
    head = _HEAD.format(up="/.." * len(folder.split("/")) * bool(folder), routine=_cell(routine))
    return (head + "".join(f"    {line}\n" for line in lines)).encode()


def _lines(findings: Findings, steps: Sequence[Step]) -> Iterator[str]:
    variables: dict[str, str] = {}
    for (decision, branches), alike in groupby(steps, lambda step: (step.decision, list(step.branches))):
        if decision and decision not in variables:
            variables[decision] = f"branch{len(variables) + 1}"
            for rule in (rule for each in findings.decisions if each.id == decision for rule in each.rules):
                yield _comment(f"{rule.branch}, if {rule.text}")
            yield f"${{{variables[decision]}}} =    Decide    {_cell(decision)}"
        if decision:
            test = f"== {branches[0]!r}" if len(branches) == 1 else f"in {branches!r}"
            yield f"IF    ${variables[decision]} {_cell(test, in_expression=True)}"
        for step in alike:
            note = f"    {_comment(step.entry.text)}" if step.entry.text else ""
            yield f"{'    ' * bool(decision)}Take Step    {_cell(step.text)}{note}"
        if decision:
            yield "END"


def _comment(text: str) -> str:
    return f"# {' '.join(text.split())}"


def _cell(text: str, in_expression: bool = False) -> str:
    """Text from a screen must not start a variable, a comment, a named argument, another cell or line."""
    text = re.sub(r"[\\#]|[$@&%](?=\{)" + "|=" * (not in_expression), r"\\\g<0>", text)
    return re.sub(r"[^\S ]|(?<= ) |^ | $", lambda space: f"\\u{ord(space[0]):04x}", text) or "${EMPTY}"
