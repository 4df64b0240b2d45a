"""The arguments of every command that reads a log."""

from pathlib import Path
from typing import Annotated, Literal

import typer

_PANEL = "Reading the log"

Paths = Annotated[
    list[Path],
    typer.Argument(metavar="LOG...", help="A UI log, or a folder or zip that holds one. Several are joined."),
]
Column = Annotated[
    list[str] | None,
    typer.Option(
        metavar="ROLE=HEADER",
        help="What a column holds, as in timestamp=When; ignore=HEADER leaves one out. May be repeated.",
        rich_help_panel=_PANEL,
    ),
]
DateOrder = Annotated[
    Literal["dmy", "mdy"] | None,
    typer.Option(help="Whether 02/03/2026 has the day or the month first.", rich_help_panel=_PANEL),
]
Screenshots = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The screenshots' folder, if not the log's.", rich_help_panel=_PANEL),
]
Taken = Annotated[
    Literal["before", "after"] | None,
    typer.Option(help="Whether screenshots were taken before or after their events.", rich_help_panel=_PANEL),
]
Encoding = Annotated[
    str | None,
    typer.Option(help="The encoding of a text table, such as cp1251.", rich_help_panel=_PANEL),
]
