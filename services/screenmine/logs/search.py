"""Finds the logs in what a user names: a file, a folder or a zip."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from screenmine.errors import InputError
from screenmine.logs import formats
from screenmine.logs.columns import DETAIL
from screenmine.logs.files import File, listing
from screenmine.logs.formats import video
from screenmine.logs.options import Options
from screenmine.logs.transcript import NotALogError, Transcript


def transcripts(path: Path, options: Options) -> list[Transcript]:
    """Every log at `path`."""
    try:
        real = path.resolve(strict=True)
    except (OSError, RuntimeError) as error:
        raise InputError(f"{path}: there is no such file or folder") from error
    if not real.is_dir() and real.suffix.lower() != ".zip":
        return [formats.read(File(real.parent, real.name), options)]
    files = listing(real)
    videos = [file for file in files if formats.suffix(file) in video.SUFFIXES]
    passed: dict[File, NotALogError] = {}
    found = _from_the_top(
        [file for file in files if formats.suffix(file) not in video.SUFFIXES], options, passed
    )
    # Beside a log, a video shows the same work again, or is no work at all. A result is no such log.
    if videos and all(log.file.beside("decisions.json").exists() for log in found):
        found = _from_the_top(videos, options, passed)
    elif found:
        found[0].warnings += [f"{file.name}: is a video beside a log, and was passed over" for file in videos]
    if not found:
        raise next(iter(passed.values()), NotALogError(f"{path}: holds no log; {formats.TAKEN}"))
    found[0].warnings += [f"{file.name}: is no log, and was passed over" for file in passed]
    return found


def _from_the_top(
    listed: Sequence[File], options: Options, passed: dict[File, NotALogError]
) -> list[Transcript]:
    found: list[Transcript] = []
    done: set[PurePosixPath] = set()
    for folder, files in _candidates(listed):
        # What lies below a log is its screenshots, or a result that was mined from it.
        if done.isdisjoint(folder.parents):
            for file in files:
                try:
                    found += _found(file, options)
                    done.add(folder)
                except NotALogError as error:
                    passed[file] = error
    return found


def _found(file: File, options: Options) -> list[Transcript]:
    if file.path.suffix.lower() == ".zip":
        return transcripts(file.root / file.name, options)
    log = formats.read(file, options)
    # Many tables have a date, such as the list that the operator works from.
    if log.columns and {"event_type", "screenshot", "activity", DETAIL}.isdisjoint(log.columns.values()):
        raise NotALogError(f"{file}: has no column for an action, an activity or a screenshot")
    return [log]


def _candidates(listed: Sequence[File]) -> list[tuple[PurePosixPath, list[File]]]:
    """The files that may be logs, by folder, from the top."""
    folders: dict[PurePosixPath, list[File]] = defaultdict(list)
    for file in listed:
        is_zip = file.path.suffix.lower() == ".zip" and file.root.is_dir()
        if (formats.suffix(file) or is_zip) and file.exists():
            folders[file.path.parent].append(file)
    return [(f, _distinct(folders[f])) for f in sorted(folders, key=lambda f: (len(f.parts), f))]


def _distinct(files: list[File]) -> list[File]:
    """One file for each log: `a.xes` beside `a.csv` is a copy, and `log.csv` has its folder to itself."""
    order = [*formats.READERS, ""]
    by_stem: dict[str, File] = {}
    for file in sorted(files, key=lambda file: order.index(formats.suffix(file))):
        by_stem.setdefault(file.path.name.lower().removesuffix(formats.suffix(file) or ".zip"), file)
    return [by_stem["log"]] if "log" in by_stem else [by_stem[stem] for stem in sorted(by_stem)]
