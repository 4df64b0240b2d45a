"""Files in a folder or a zip, read without leaving it. Nothing is ever extracted."""

import os
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from io import BufferedIOBase
from itertools import islice
from pathlib import Path, PurePosixPath

from screenmine.errors import InputError

MEGABYTE = 1 << 20
MAX_LOG_BYTES = 256 * MEGABYTE
"""Years of one operator's events, or Steps Recorder's 999 screenshots; a log is held in memory."""
MAX_SCREENSHOT_BYTES = 64 * MEGABYTE
"""Two 4K monitors, uncompressed."""
MAX_INFLATION = 200
"""Times its packed size that a file may unpack to. Logs reach about 50, bombs 1,000."""
HARMLESS_BYTES = 32 * MEGABYTE
"""A size allowed at any inflation, because a flat bitmap packs as well as a bomb does."""

MAX_DEPTH = 5
"""Levels of folders that are searched; a log may lie in a home folder, which has no end."""
MAX_LISTED = 1_000_000
"""Files that are listed in one folder or zip: a screenshot for each event of the longest log."""

UNPACKING_ERRORS = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)
_LITTER = re.compile(r"(^|/)(\.[^/]|~\$|__MACOSX)")


@dataclass(frozen=True)
class File:
    """The file `name` in `root`, which is a folder or a zip."""

    root: Path
    name: str

    def __str__(self) -> str:
        return str(self.root / self.name.lstrip("/"))

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name.replace("\\", "/"))

    def beside(self, name: str) -> File:
        return File(self.root, posixpath.normpath(self.path.parent / name))

    def exists(self) -> bool:
        try:
            if self.root.is_dir():
                return self.on_disk().is_file()
            _archive(self.root).getinfo(self.name)
        except (KeyError, *UNPACKING_ERRORS):
            return False
        return True

    def read(self, limit: int = MAX_SCREENSHOT_BYTES) -> bytes:
        try:
            if not self.root.is_dir():
                archive = _archive(self.root)
                member = checked(archive.getinfo(self.name), limit)
                with archive.open(member) as stream:
                    return stream.read(member.file_size)
            path = self.on_disk()
            if not path.is_file():
                raise FileNotFoundError
            _check_size(path.stat().st_size, limit)
            return path.read_bytes()
        except KeyError, FileNotFoundError:
            raise InputError(f"{self}: there is no such file") from None
        except UNPACKING_ERRORS as error:
            raise InputError(f"{self}: cannot be read: {getattr(error, 'strerror', '') or error}") from error

    def start(self, size: int) -> bytes:
        """The first bytes of a file of any size; none where it cannot be read."""
        if not self.exists():
            return b""
        try:
            if self.root.is_dir():
                with self.on_disk().open("rb") as stream:
                    return stream.read(size)
            archive = _archive(self.root)
            with archive.open(checked(archive.getinfo(self.name), MAX_LOG_BYTES)) as member:
                return member.read(size)
        except UNPACKING_ERRORS:
            return b""

    def on_disk(self) -> Path:
        root = _real(self.root.absolute())
        if not (path := os.path.realpath(self.root / self.name)).startswith(root):
            raise PermissionError("it lies outside the log's folder; name its folder with --screenshots")
        return Path(path)


@lru_cache(maxsize=8)
def _real(folder: Path) -> str:
    """With a closing separator. It is asked for several times for each screenshot."""
    return os.path.realpath(folder).removesuffix(os.sep) + os.sep


def listing(root: Path) -> list[File]:
    """The files in a folder or a zip, less those that systems and office programs leave behind."""
    try:
        names = _walk(root) if root.is_dir() else iter(_archive(root).namelist())
        listed = sorted(set(islice(names, MAX_LISTED)))
    except UNPACKING_ERRORS as error:
        raise InputError(f"{root}: is neither a folder nor a zip that can be read: {error}") from error
    return [File(root, name) for name in listed if not _LITTER.search(name) and not name.endswith("/")]


def checked(member: zipfile.ZipInfo, limit: int) -> zipfile.ZipInfo:
    """The member of a zip, if it is no bomb."""
    # Python unpacks the other methods without a bound, whatever size the member declares.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("it is packed by a method other than Deflate; unpack it first")
    _check_size(member.file_size, min(limit, unpacked_limit(member.compress_size)))
    return member


def unpacked_limit(packed: int) -> int:
    """The most bytes that `packed` bytes may unpack to."""
    return min(MAX_LOG_BYTES, max(HARMLESS_BYTES, packed * MAX_INFLATION))


def read_within(stream: BufferedIOBase, limit: int) -> bytes:
    """The whole of a stream whose size is not known beforehand."""
    data = stream.read(limit + 1)
    _check_size(len(data), limit)
    return data


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise ValueError(f"it holds more than {limit // MEGABYTE} MB, the limit for such a file")


def _walk(root: Path) -> Iterator[str]:
    for folder, subfolders, names in os.walk(root):
        inner = Path(folder).relative_to(root)
        subfolders[:] = [s for s in subfolders if len(inner.parts) < MAX_DEPTH and not _LITTER.search(s)]
        yield from ((inner / name).as_posix() for name in names)


def _archive(path: Path) -> zipfile.ZipFile:
    return _open_archive(path, path.stat().st_mtime_ns, os.getpid())


@lru_cache(maxsize=8)
def _open_archive(path: Path, _modified: int, _process: int) -> zipfile.ZipFile:
    # Opening lists every member, so it is done once; per process, since forks would share a file offset.
    return zipfile.ZipFile(path)
