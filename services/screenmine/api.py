"""Mine, predict, parse and ask for a robot's next action, from Python."""

from collections.abc import Sequence
from datetime import datetime
from mimetypes import guess_file_type
from os import PathLike, fspath
from pathlib import Path

from screenmine import logs
from screenmine.runtime import origin, results, routines
from screenmine.runtime.hosts import Host, Watcher
from screenmine.runtime.local import LocalHost
from screenmine.runtime.methods import Detector, Features, Learner, Ocr
from screenmine.v1.corrections_pb2 import Corrections
from screenmine.v1.element_pb2 import ParsedScreenshot
from screenmine.v1.job_pb2 import JobOptions, Result
from screenmine.v1.log_pb2 import Log
from screenmine.v1.report_pb2 import ReportOptions
from screenmine.v1.robot_pb2 import Move, RobotState
from screenmine.v1.routine_pb2 import Methods, Prediction, Routine
from screenmine.v1.table_pb2 import Table

type AnyPath = str | PathLike[str]
type Paths = AnyPath | Sequence[AnyPath]


def mine(
    log: Paths,
    out: AnyPath | None = None,
    *,
    detector: Detector = "model",
    ocr: Ocr = "auto",
    features: Features = "fields",
    learner: Learner = "rules",
    corrections: AnyPath | None = None,
    show_data: bool = False,
    log_options: logs.Options | None = None,
    host: Host | None = None,
    watch: Watcher | None = None,
) -> Result:
    """Learn the process in a UI log, and the rule of each decision. `out` is the result folder to write.

    Raises `InputError` for input that cannot be used. A broken screenshot is only named in the
    result's summary.
    """
    if out is not None:
        results.prepare(Path(out))
    recording = _recording(log, log_options)
    options = JobOptions(
        methods=Methods(detector=detector, ocr=ocr, features=features, learner=learner),
        corrections=_corrections(corrections),
        report=ReportOptions(show_data=show_data, screenshots_url=recording.screenshots_url),
    )
    result = (host or LocalHost()).mine(recording, options, watch)
    if out is not None:
        mined_from = origin.Origin([*map(Path, _names(log))], log_options or logs.Options(), options)
        results.write(Path(out), {**result.files, origin.FILE: origin.encode(mined_from)})
    return result


def predict(
    routine: Routine | AnyPath,
    log: Paths,
    *,
    log_options: logs.Options | None = None,
    host: Host | None = None,
    watch: Watcher | None = None,
) -> list[Prediction]:
    """Say which way each case of the log goes from its last screenshot.

    `routine` is a result's routine, its file, or the result folder. `log` may also be the screenshots of one
    case, in the order in which they were seen.
    """
    if not isinstance(routine, Routine):
        routine = routines.load(Path(routine))
    names = _names(log)
    shown = names and all((guess_file_type(name)[0] or "").startswith("image/") for name in names)
    recording = _one_case(names) if shown else _recording(log, log_options)
    return (host or LocalHost()).predict(routine, recording, watch)


def load_routine(result: AnyPath) -> Routine:
    """A result folder's routine, with the fixed texts of its `private/steps.json`."""
    return routines.load_with_private_steps(Path(result))


def next_action(
    routine: Routine, state: RobotState | None, screenshot: bytes, now: datetime | None = None
) -> Move:
    """What a robot is to do on a screenshot's file: an action, done, or a reason to stop.

    `state` is that of the move before, and None at first. Nothing is kept between calls, and nothing is done.
    """
    from screenmine.robot import moves
    from screenmine.runtime.glances import glance

    screen = glance(screenshot, routine.methods)
    return moves.next_action(routine, state or RobotState(), screen, now or datetime.now().astimezone())


def parse(
    images: Paths,
    *,
    detector: Detector = "model",
    ocr: Ocr = "auto",
    host: Host | None = None,
    watch: Watcher | None = None,
) -> list[ParsedScreenshot]:
    """List the elements of each image, in the order given."""
    names = _names(images)
    parsed = (host or LocalHost()).parse(_files(names), Methods(detector=detector, ocr=ocr), watch)
    by_name = {each.image: each for each in parsed}
    return [by_name[name] for name in names]


def tables(
    log: Paths,
    *,
    detector: Detector = "model",
    ocr: Ocr = "auto",
    features: Features = "fields",
    corrections: AnyPath | None = None,
    log_options: logs.Options | None = None,
    watch: Watcher | None = None,
) -> list[Table]:
    """The labelled table of each decision point, from which `mine` would learn its rules."""
    methods = Methods(detector=detector, ocr=ocr, features=features)
    options = JobOptions(methods=methods, corrections=_corrections(corrections))
    return LocalHost().tables(_recording(log, log_options), options, watch)


def _names(paths: Paths) -> list[str]:
    return [fspath(path) for path in ([paths] if isinstance(paths, str | PathLike) else paths)]


def _files(names: Sequence[str]) -> dict[str, logs.Screenshot]:
    paths = {name: Path(name).resolve() for name in names}
    return {name: logs.File(path.parent, path.name) for name, path in paths.items()}


def _one_case(screenshots: Sequence[str]) -> logs.Recording:
    """Seen just now, so that a date's age is that of today."""
    log = Log(has_cases=True)
    for row, name in enumerate(screenshots):
        log.events.add(row=row, screenshot=name, case_id="1").time.GetCurrentTime()
    return logs.Recording(log, _files(screenshots), warnings=[], sources=[], screenshots_url="")


def _recording(log: Paths, options: logs.Options | None) -> logs.Recording:
    return logs.read([Path(name) for name in _names(log)], options or logs.Options())


def _corrections(path: AnyPath | None) -> Corrections | None:
    if path is None:
        return None
    from screenmine import corrections

    return corrections.read(Path(path))
