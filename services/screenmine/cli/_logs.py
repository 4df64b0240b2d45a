"""The arguments of every command that reads a log."""

from annotationlib import Format
from collections.abc import Callable, Mapping
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

if TYPE_CHECKING:
    from screenmine.logs import Options

Paths = Annotated[
    list[Path],
    typer.Argument(metavar="LOG...", help="A UI log, a screen video, a folder or a zip. Several are joined."),
]


def _options(
    column: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ROLE=HEADER",
            help="What a column holds, as in timestamp=When; ignore=HEADER leaves one out. May be repeated.",
        ),
    ] = None,
    date_order: Annotated[
        Literal["dmy", "mdy"] | None, typer.Option(help="Whether 02/03/2026 has the day or the month first.")
    ] = None,
    screenshots: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The screenshots' folder, if not the log's.")
    ] = None,
    taken: Annotated[
        Literal["before", "after"] | None,
        typer.Option(help="Whether screenshots were taken before or after their events."),
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="The encoding of a text table, such as cp1251.")
    ] = None,
    decimal_mark: Annotated[
        Literal[".", ","] | None, typer.Option(help="What starts the decimals, where 1.234 reads two ways.")
    ] = None,
) -> Options:
    from screenmine.logs import Options

    return Options(column or (), date_order, screenshots, taken, encoding, decimal_mark)


def _parameters(function: Callable[..., object]) -> Mapping[str, Parameter]:
    """`Options` stays a mere name here, since importing it would slow down every command's start."""
    return signature(function, annotation_format=Format.FORWARDREF).parameters


def reads_logs(command: Callable[..., None]) -> Callable[..., None]:
    """Puts the flags of `_options` in place of a command's `log_options`. Typer has no groups of flags."""
    flags = _parameters(_options)
    own = [each for each in _parameters(command).values() if each.name != "log_options"]

    @wraps(command, assigned=("__name__", "__doc__"))
    def run(*positional: Any, **named: Any) -> None:
        options = _options(**{name: named.pop(name) for name in flags if name in named})
        command(*positional, **named, log_options=options)

    run.__dict__["__signature__"] = Signature([*own, *flags.values()])
    return run
