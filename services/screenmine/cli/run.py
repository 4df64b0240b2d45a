"""`screenmine run`."""

from pathlib import Path
from typing import Annotated

import typer

from screenmine.cli._terminal import say, warn

HANDED_OVER = 3
"""The exit status where a person must take over, or has."""


def run(
    result: Annotated[Path, typer.Argument(metavar="DIR", help="A result folder.")],
    act: Annotated[
        bool, typer.Option("--act", help="Use the pointer and the keys. Otherwise the steps are only shown.")
    ] = False,
    routine: Annotated[
        str, typer.Option(metavar="NAME", help="Which of the result's routines to work.")
    ] = "",
    cases: Annotated[int | None, typer.Option(min=1, metavar="N", help="Stop after so many cases.")] = None,
    journal: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where the handled records are noted.")
    ] = None,
    patience: Annotated[
        float, typer.Option(min=1, metavar="SECONDS", help="How long a screen may take to come.")
    ] = 30,
) -> None:
    """Work a mined routine on this desktop, case after case. Any key, or the mouse, stops it."""
    from screenmine.robot import live
    from screenmine.v1.robot_pb2 import STOP_REASON_NO_RECORD

    try:
        with live.robot(result, routine, act=act, journal=journal, patience=patience, tell=say) as robot:
            warn(
                f"Waiting for the first screen of {robot.name}."
                + " Nothing is done without --act." * (not act)
            )
            for move in robot.work(cases):
                if move.done:
                    say(f"Done: {move.state.record}")
                elif move.stop.reason == STOP_REASON_NO_RECORD:
                    say("The list has no further record.")
                else:
                    say(f"Handed over{f' ({move.state.record})' * bool(move.state.record)}: {move.stop.text}")
                    raise typer.Exit(HANDED_OVER)
    except InterruptedError as error:
        say(f"Stopped, since {error}. Check the case that is on the screen.")
        raise typer.Exit(HANDED_OVER) from None
