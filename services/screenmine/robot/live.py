"""Puts a robot together for this machine's desktop."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from screenmine.layout.elements import centre
from screenmine.robot.cases import as_box, procedure_of
from screenmine.robot.desks import live_desk
from screenmine.robot.journal import Journal, usual_path
from screenmine.robot.running import PATIENCE_SECONDS, Robot
from screenmine.runtime import routines
from screenmine.runtime.glances import glance
from screenmine.v1.robot_pb2 import Move


@contextmanager
def robot(
    result: Path,
    name: str = "",
    *,
    act: bool = False,
    journal: Path | None = None,
    patience: float = PATIENCE_SECONDS,
    tell: Callable[[str], None] = lambda _: None,
) -> Iterator[Robot]:
    """`name` picks one of the result's routines. `tell` gets a line for each value read and each action."""
    routine = routines.load_with_private_steps(result)
    name = procedure_of(routine, name).routine

    def report(move: Move) -> None:
        for line in _lines(move, act):
            tell(line)

    with live_desk(partial(glance, methods=routine.methods), act) as desk:
        yield Robot(routine, desk, Journal(journal or usual_path()), name, patience, report)


def _lines(move: Move, act: bool) -> Iterator[str]:
    for value in move.read:
        yield f"  read: {value.name}" + f" ({value.text})" * bool(value.text)
    if move.HasField("action"):
        action = move.action
        what = action.value or "at {:.0f}, {:.0f}".format(*centre(as_box(action.box)))
        yield f"  {action.text}: {'' if act else 'would '}{action.verb.replace('_', '-')} {what}"
