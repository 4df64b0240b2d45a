"""`screenmine review`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from screenmine.cli._logs import reads_logs
from screenmine.cli._terminal import progress, say, warn
from screenmine.errors import InputError

if TYPE_CHECKING:
    from screenmine.logs import Options
    from screenmine.runtime.origin import Origin


@reads_logs
def review(
    result: Annotated[Path, typer.Argument(metavar="RESULT", help="A folder that `mine` wrote.")],
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[LOG]...", help="The recording, if it has moved since it was mined."),
    ] = None,
    corrections: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Where changes are saved.", show_default="RESULT.corrections.yaml"),
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in the browser.")] = True,
    *,
    log_options: Options,
) -> None:
    """Look through a result and correct it, in a page that only this machine can open."""
    from screenmine import api, logs
    from screenmine.review import Miner, Session, serve
    from screenmine.runtime import results
    from screenmine.runtime.local import LocalHost

    result = result.resolve()
    origin = _origin(result, paths or [], log_options)
    file = corrections or result.with_name(f"{result.name}.corrections.yaml")
    if file.resolve().is_relative_to(result):
        raise InputError(
            f"{file}: lies in the result folder, which is replaced whole; name a file outside it"
        )
    recording, methods = logs.read(origin.logs, origin.log_options), origin.options.methods
    with progress() as watch, LocalHost().read(recording, origin.options, watch) as work:
        miner = Miner(work.aligned[0], work.reading, methods, lambda name: recording.screenshots[name].read())

    def write_result() -> None:
        results.check_replaceable(result)
        named: dict[str, Any] = {field.name: name for field, name in methods.ListFields()}
        show_data, options = origin.options.report.show_data, origin.log_options
        api.mine(origin.logs, result, corrections=file, show_data=show_data, log_options=options, **named)

    is_video = len(origin.logs) == 1 and origin.logs[0].is_file() and miner.log.events[0].HasField("seconds")
    video = origin.logs[0].absolute() if is_video else None
    session = Session(miner, file, origin.options.corrections, write_result, video)
    if session.overrides_result:
        warn(f"Warning: the result was mined with other corrections. The page has those of {file}.")

    def announce(url: str) -> None:
        say(f"The review is at {url}")
        say(f"Each change is saved at once in {file}. Ctrl+C ends the review.")
        print(end="", flush=True)

    serve(session, port, announce, browser)


def _origin(result: Path, paths: list[Path], log_options: Options) -> Origin:
    from screenmine.logs import Options
    from screenmine.runtime import origin, routines
    from screenmine.v1.job_pb2 import JobOptions

    methods, stored = routines.load(result).methods, origin.load(result)
    stored = stored or origin.Origin([], Options(), JobOptions(methods=methods))
    advice = "name the recording after the result: screenmine review RESULT LOG"
    if not (paths or stored.logs):
        raise InputError(f"{result}: does not say what it was mined from; {advice}")
    for path in (each for each in stored.logs if not (paths or each.exists())):
        raise InputError(f"{path}: has moved since it was mined; {advice}")
    options = stored.log_options if log_options == Options() else log_options
    return origin.Origin(paths or stored.logs, options, stored.options)
