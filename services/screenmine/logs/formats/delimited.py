"""Text tables, with any of the usual separators."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from screenmine.errors import InputError
from screenmine.logs.files import MAX_LOG_BYTES, MEGABYTE, File
from screenmine.logs.formats import table, text
from screenmine.logs.options import Options
from screenmine.logs.transcript import NotALogError, Transcript, limited

SEPARATORS = ",;\t|"
LONGEST_CELL = 4 * MEGABYTE
"""Characters. Browser loggers put whole pages into a cell."""
TOP = 64_000
"""Characters from the start in which the header is looked for."""

_ESCAPE = re.compile(r"^'(?='*[=+@-])")
"""The apostrophe that keeps a spreadsheet from running a cell as a formula."""


def read(file: File, options: Options) -> Transcript:
    data = file.read(MAX_LOG_BYTES)
    content = text.decode(file, data, options.encoding)
    if content[:TOP].count("\0") > content[:TOP].count("\n") + 1:
        raise NotALogError(f"{file}: is not a text table; save it as CSV or xlsx, or give its --encoding")
    csv.field_size_limit(max(LONGEST_CELL, csv.field_size_limit()))

    def likeness(separator: str) -> tuple[int, int]:
        top = islice(_rows(file, content[:TOP], separator, strict=False), table.HEADER_WITHIN)
        return table.header(list(top), options)[0]

    log = table.read_grid(file, limited(file, _rows(file, content, max(SEPARATORS, key=likeness))), options)
    if not options.encoding and len(content) == len(data) and not data.isascii():
        log.warnings.append(
            f"{file.path.name}: is not Unicode, and was read as Windows-1252; --encoding names another"
        )
    return log


def _rows(file: File, content: str, separator: str, strict: bool = True) -> Iterator[tuple[str, list[str]]]:
    lines = io.StringIO(content.replace("\0", ""), newline=None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            if any(cells := [_ESCAPE.sub("", cell.strip()) for cell in cells]):
                yield f"line {line}", cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{file}, line {line}: a quoted cell does not end as it should ({error})") from error
