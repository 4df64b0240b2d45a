"""Excel workbooks. The log is the sheet with the likeliest header."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from datetime import date, time
from itertools import islice

from screenmine.errors import InputError
from screenmine.logs.files import MAX_LOG_BYTES, MEGABYTE, File, checked, unpacked_limit
from screenmine.logs.formats import table
from screenmine.logs.options import Options
from screenmine.logs.transcript import Transcript, limited

SHEET_ROWS = 1 << 20
"""The rows of an Excel sheet. A damaged file can claim billions."""


def read(file: File, options: Options) -> Transcript:
    data = file.read(MAX_LOG_BYTES)
    try:
        with warnings.catch_warnings(action="ignore"):
            grids = _grids(file, data)
    except InputError:
        raise
    # openpyxl lets through whatever its parsers raise on a damaged file.
    except Exception as error:
        raise InputError(f"{file}: cannot be read as a workbook: {error}") from error
    best = max(grids, key=lambda grid: table.header(grid, options)[0], default=[])
    log = table.read_grid(file, best, options)
    if len(grids) > 1:
        log.warnings.append(f"{file.path.name}: has {len(grids)} sheets; one was read, from {best[0][0]} on")
    return log


def _grids(file: File, data: bytes) -> list[table.Grid]:
    import openpyxl

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        limit = unpacked_limit(len(data))
        for member in archive.infolist():
            limit -= checked(member, limit).file_size
            with archive.open(member) as stream:
                if b"<!DOCTYPE" in stream.read(MEGABYTE).replace(b"\0", b""):
                    raise ValueError(f"{member.filename} declares a document type, as XML bombs do")
    grids: list[table.Grid] = []
    for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()
        grids.append(limited(file, _rows(sheet.title, sheet.iter_rows(values_only=True))))
    return [grid for grid in grids if grid]


def _rows(title: str, rows: Iterable[tuple[object, ...]]) -> Iterator[tuple[str, list[str]]]:
    for number, values in enumerate(islice(rows, SHEET_ROWS), 1):
        if any(cells := [_text(value) for value in values[: table.MAX_COLUMNS + 1]]):
            while not cells[-1]:
                cells.pop()
            yield f"row {number} of sheet {title!r}", cells


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case float() if value.is_integer():
            return str(int(value))
        case date() | time():
            return value.isoformat()
    return str(value).strip()
