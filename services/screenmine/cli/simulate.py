"""`screenmine simulate`."""

from pathlib import Path
from typing import Annotated

import typer

from screenmine.cli._terminal import say
from screenmine.errors import InputError


def simulate(
    scenario: Annotated[
        str, typer.Argument(metavar="SCENARIO", help="A scenario file, or registration or unsubscribe.")
    ],
    out: Annotated[Path, typer.Option("--out", "-o", metavar="DIR", help="A new or empty folder.")],
    cases: Annotated[int, typer.Option(help="How many cases to record.")] = 25,
    shares: Annotated[
        str,
        typer.Option(metavar="A,B,...", help="How often each variant comes, as in 3,1. Equally if left out."),
    ] = "",
    fresh: Annotated[int, typer.Option(help="How many more cases to cut off at the decision.")] = 20,
    seed: Annotated[int, typer.Option(help="The same seed gives the same recording.")] = 0,
) -> None:
    """Write a synthetic recording of a scenario, with its truth."""
    from screenmine import simulation

    try:
        numbers = [float(share) for share in shares.split(",")] if shares else []
    except ValueError as error:
        raise InputError(f"--shares: '{shares}' is not a list of numbers, such as 3,1") from error
    simulation.write(simulation.load(scenario), out, cases, numbers, fresh, seed)
    say(f"The log is {out / 'log.csv'}, and its truth is {out / 'truth.json'}")
