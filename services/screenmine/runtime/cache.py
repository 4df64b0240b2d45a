"""The local runner's store: a private folder, which keeps what was read from screenshots."""

import os
import shutil
import time
import zlib
from collections.abc import Iterator, MutableMapping
from contextlib import suppress
from pathlib import Path
from tempfile import mkstemp

from screenmine.errors import InputError

FOLDER = "screenmine-entries"
"""The cache's own subfolder. Nothing else in the folder that the user names is ever touched."""

CHECKSUM_BYTES = 4
DAY_SECONDS = 86_400


class Cache(MutableMapping[str, bytes]):
    """An entry that is cut short or altered counts as absent, so the plan has it made again."""

    def __init__(self, parent: Path) -> None:
        self.folder = parent.absolute() / FOLDER
        self._sound: set[str] = set()
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.folder.chmod(0o700)
        except OSError as error:
            raise InputError(
                f"{parent}: cannot hold the cache ({error.strerror}); set SCREENMINE_CACHE_DIR"
            ) from error

    def __contains__(self, key: object) -> bool:
        if key in self._sound:
            return (self.folder / str(key)).exists()
        return super().__contains__(key)

    def __getitem__(self, key: str) -> bytes:
        try:
            with (self.folder / key).open("rb") as file:
                checksum, content = file.read(CHECKSUM_BYTES), file.read()
            os.utime(self.folder / key)
        except FileNotFoundError:
            raise KeyError(key) from None
        if checksum != _checksum(key, content):
            raise KeyError(key)
        self._sound.add(key)
        return content

    def __setitem__(self, key: str, content: bytes) -> None:
        descriptor, partial = mkstemp(prefix="partial-", dir=self.folder)
        with os.fdopen(descriptor, "wb") as file:
            file.writelines([_checksum(key, content), content])
        Path(partial).replace(self.folder / key)
        self._sound.add(key)

    def __delitem__(self, key: str) -> None:
        (self.folder / key).unlink(missing_ok=True)

    def __iter__(self) -> Iterator[str]:
        return (path.name for path in self.folder.glob("*"))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def expire(self, days: float) -> None:
        """Erase the entries that have not been used for so long."""
        oldest = time.time() - days * DAY_SECONDS
        for key in list(self):
            # Another run may be doing the same.
            with suppress(FileNotFoundError):
                if (self.folder / key).stat().st_mtime < oldest:
                    del self[key]


def erase(parent: Path) -> int:
    """Erase the cache, and say how many bytes it held."""
    folder = parent / FOLDER
    size = sum(path.stat().st_size for path in folder.glob("*"))
    with suppress(FileNotFoundError):
        shutil.rmtree(folder)
    return size


def _checksum(key: str, content: bytes) -> bytes:
    return zlib.crc32(content, zlib.crc32(key.encode())).to_bytes(CHECKSUM_BYTES)
