"""`screenmine record`."""

from pathlib import Path
from typing import Annotated

import typer

from screenmine.cli._terminal import say, warn


def record(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder for the recording.")],
    app: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="Record only this application, and cover the rest. May be repeated."
        ),
    ] = None,
    text: Annotated[bool, typer.Option("--text", help="Store what is typed, passwords included.")] = False,
    pause_key: Annotated[str, typer.Option(metavar="KEYS", help="What pauses and resumes.")] = "ctrl+alt+p",
) -> None:
    """Record what an operator does on this desktop, until Ctrl+C."""
    from screenmine import recorder

    options = recorder.Options(app or (), text, pause_key.lower())
    events = recorder.record(folder, options, warn)
    say(f"Recorded {events:,} events in {folder}.")
