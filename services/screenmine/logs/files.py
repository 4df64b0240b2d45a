"""Files in a folder or a zip, read without leaving it. Nothing is ever extracted."""

import lzma
import os
import zipfile
import zlib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import IO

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

UNPACKING_ERRORS = (
    OSError,
    EOFError,
    ValueError,
    RuntimeError,
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
)


@dataclass(frozen=True)
class File:
    """The file `name` in `root`, which is a folder or a zip."""

    root: Path
    name: str

    def __str__(self) -> str:
        return str(self.root / self.name)

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name)

    def exists(self) -> bool:
        try:
            self._open().close()
        except (KeyError, *UNPACKING_ERRORS):
            return False
        return True

    def read(self, limit: int = MAX_SCREENSHOT_BYTES) -> bytes:
        try:
            with self._open() as stream:
                if not self.root.is_dir():
                    limit = min(limit, unpacked_limit(_archive(self.root).getinfo(self.name).compress_size))
                return read_within(stream, limit)
        except (KeyError, FileNotFoundError):
            raise InputError(f"{self}: there is no such file") from None
        except UNPACKING_ERRORS as error:
            raise InputError(f"{self}: cannot be read: {error}") from error

    def _open(self) -> IO[bytes]:
        if not self.root.is_dir():
            return _archive(self.root).open(self.name)
        path = (self.root / self.name).resolve()
        if not path.is_relative_to(self.root.resolve()):
            raise PermissionError("it lies outside the log's folder; name its folder with --screenshots")
        if not path.is_file():
            raise FileNotFoundError
        return path.open("rb")


def listing(root: Path) -> list[File]:
    """Every file in a folder or a zip, less those that systems and office programs leave behind."""
    try:
        if root.is_dir():
            names = [path.relative_to(root).as_posix() for path in root.rglob("*") if path.is_file()]
        else:
            names = [member.filename for member in _archive(root).infolist() if not member.is_dir()]
    except UNPACKING_ERRORS as error:
        raise InputError(f"{root}: cannot be read: {error}") from error
    files = [File(root, name) for name in sorted(set(names))]
    return [f for f in files if not any(part.startswith((".", "~$", "__MACOSX")) for part in f.path.parts)]


def unpacked_limit(packed: int) -> int:
    """The most bytes that `packed` bytes may unpack to."""
    return min(MAX_LOG_BYTES, max(HARMLESS_BYTES, packed * MAX_INFLATION))


def read_within(stream: IO[bytes], limit: int) -> bytes:
    """The whole stream. What it declares of its size is not trusted."""
    blocks: list[bytes] = []
    size = 0
    while block := stream.read(MEGABYTE):
        blocks.append(block)
        if (size := size + len(block)) > limit:
            raise ValueError(f"it holds more than {limit // MEGABYTE} MB, the limit for such a file")
    return b"".join(blocks)


def _archive(path: Path) -> zipfile.ZipFile:
    return _open_archive(path, path.stat().st_mtime_ns, os.getpid())


@lru_cache(maxsize=8)
def _open_archive(path: Path, _modified: int, _process: int) -> zipfile.ZipFile:
    # Opening lists every member, so it is done once; per process, since forks would share a file offset.
    return zipfile.ZipFile(path)
