"""The routine's file."""

import gzip
import zlib
from pathlib import Path

from google.protobuf.message import DecodeError

from screenmine.errors import InputError
from screenmine.v1.routine_pb2 import Routine

FORMAT = 1
FILE = "routine.pb.gz"


def encode(routine: Routine) -> bytes:
    """Gzip is here for its checksum: a bare message that is cut short may still parse."""
    return gzip.compress(routine.SerializeToString(deterministic=True), mtime=0)


def load(path: Path) -> Routine:
    """The routine of a result folder, or of a routine file."""
    path = path / FILE if path.is_dir() else path
    try:
        routine = Routine.FromString(gzip.decompress(path.read_bytes()))
    except (gzip.BadGzipFile, EOFError, zlib.error, DecodeError) as error:
        raise InputError(f"{path}: is damaged, or is no routine that `screenmine mine` wrote") from error
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}; name a folder that `screenmine mine` wrote") from error
    check(routine, str(path))
    return routine


def check(routine: Routine, name: str) -> None:
    if routine.format != FORMAT:
        raise InputError(f"{name}: is a routine of format {routine.format}, and this release reads {FORMAT}")
