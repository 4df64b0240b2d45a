"""One reader for each kind of file."""

from collections.abc import Callable

from screenmine.logs.files import File
from screenmine.logs.formats import delimited, openadapt, steps_recorder, workbook, xes
from screenmine.logs.options import Options
from screenmine.logs.transcript import Transcript

READERS: dict[str, Callable[[File, Options], Transcript]] = {
    ".csv": delimited.read,
    ".tsv": delimited.read,
    ".xlsx": workbook.read,
    ".xlsm": workbook.read,
    ".xes": xes.read,
    ".xes.gz": xes.read,
    ".mht": steps_recorder.read,
    ".mhtml": steps_recorder.read,
    ".jsonl": openadapt.read,
}


def suffix(file: File) -> str:
    """The key in `READERS` that the file's name ends with; empty for none."""
    return next((known for known in READERS if file.name.lower().endswith(known)), "")


def read(file: File, options: Options) -> Transcript:
    """Reads a log. A file with an unknown ending is tried as a text table."""
    return READERS.get(suffix(file), delimited.read)(file, options)
