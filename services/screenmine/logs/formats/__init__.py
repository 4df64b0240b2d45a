"""One reader for each kind of file."""

from collections.abc import Callable

from screenmine.errors import InputError
from screenmine.logs.files import File
from screenmine.logs.formats import contents, delimited, openadapt, steps_recorder, video, workbook, xes
from screenmine.logs.options import Options
from screenmine.logs.transcript import NotALogError, Transcript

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
    **dict.fromkeys(video.SUFFIXES, video.read),
}
TAKEN = (
    f"the command takes a UI log ({' '.join(each for each in READERS if each not in video.SUFFIXES)}), "
    f"a screen video ({' '.join(video.SUFFIXES)}), or a folder or zip that holds one"
)


def suffix(file: File) -> str:
    """The key in `READERS` that the file's name ends with; empty for none."""
    return next((known for known in READERS if file.name.lower().endswith(known)), "")


def read(file: File, options: Options) -> Transcript:
    """Reads a log. A file with an unknown ending is a video if it starts like one, and else a text table."""
    reader = READERS.get(suffix(file)) or (
        video.read if contents.of(file) == contents.VIDEO else delimited.read
    )
    try:
        return reader(file, options)
    except InputError as error:
        if reader is delimited.read and (content := contents.of(file)):
            raise NotALogError(f"{file}: is {content}; {TAKEN}") from error
        raise
