"""Windows Steps Recorder: a web archive that holds the events as XML, and their screenshots."""

import re
from contextlib import suppress
from datetime import datetime
from xml.etree import ElementTree

from screenmine.errors import InputError
from screenmine.logs import actions
from screenmine.logs.files import MAX_LOG_BYTES, File
from screenmine.logs.formats import text
from screenmine.logs.formats.green_frame import Framed
from screenmine.logs.options import Options
from screenmine.logs.transcript import NotALogError, Row, Screenshot, Transcript, limited

_QUOTED = re.compile(r'["“„«]([^"“”„«»]*)["“”»]')


def read(file: File, options: Options) -> Transcript:
    parts = _parts(file)
    rows: list[Row] = []
    screenshots: dict[str, Screenshot] = {}
    for number, step in enumerate(limited(file, _report(file, parts, options).iter("EachAction")), 1):
        row = Row(f"step {number}", _cells(step))
        name = row.cells["screenshot"].lower()
        image = Framed(name, parts[name]) if name in parts else None
        if point := _pointer(step, image):
            row.cells["x"], row.cells["y"] = map(str, point)
        # In a language that we do not know, a position still tells the mouse from the keyboard.
        if not actions.event_type(row.cells["event_type"]) and step.find("CursorCoordsXY") is not None:
            row.cells["event_type"] = "left_click" if point else "keystroke"
        if image:
            screenshots[row.cells["screenshot"]] = Framed(image.name, image.data, point)
        rows.append(row)
    return Transcript(file, "Steps Recorder", rows, embedded=screenshots, ended=_saved(file))


def _parts(file: File) -> dict[str, bytes]:
    from email import message_from_bytes

    data = file.read(MAX_LOG_BYTES).removeprefix(b"\xef\xbb\xbf")
    try:
        return {
            str(part["Content-Location"]).strip().lower(): payload
            for part in message_from_bytes(data).walk()
            if isinstance(payload := part.get_payload(decode=True), bytes)
        }
    except (RecursionError, ValueError) as error:
        raise InputError(f"{file}: cannot be read as a web archive: {error}") from error


def _report(file: File, parts: dict[str, bytes], options: Options) -> ElementTree.Element:
    page = text.decode(file, parts.get("main.htm", b""), options.encoding)
    # Only the element is parsed, so no document type can declare a bomb.
    start, end = page.find("<Report"), page.rfind("</Report>")
    if not 0 <= start < end:
        raise NotALogError(f"{file}: has no part main.htm with the report of Steps Recorder")
    try:
        return ElementTree.fromstring(page[start:end] + "</Report>")
    except (ElementTree.ParseError, ValueError) as error:
        raise InputError(f"{file}: the report in main.htm is damaged: {error}") from error


def _cells(step: ElementTree.Element) -> dict[str, str]:
    names = _QUOTED.findall(step.findtext("Description", ""))
    cells = {
        "timestamp": re.sub("[\u200e\u200f]", "", step.get("Time", "")),
        "event_type": step.findtext("Action", ""),
        "app": step.get("FileDescription") or step.get("FileName", ""),
        "window": names[-1] if names else "",
        "target": names[0] if len(names) > 1 else "",
        "screenshot": step.findtext("ScreenshotFileName", ""),
    }
    return {role: value.strip() for role, value in cells.items()}


def _pointer(step: ElementTree.Element, image: Framed | None) -> tuple[int, int] | None:
    """The position on the screenshot, which may be smaller than the desktop and has its own origin."""
    point, screen = (
        [int(number) for number in re.findall(r"-?\d{1,6}", step.findtext(tag, ""))]
        for tag in ("CursorCoordsXY", "ScreenCoordsXYWH")
    )
    if len(point) != 2 or point == [0, 0]:
        return None
    if len(screen) != 4 or min(screen[2:]) <= 0:
        return point[0], point[1]
    left, top, width, height = screen
    size = (image and image.size()) or (width, height)
    return round((point[0] - left) * size[0] / width), round((point[1] - top) * size[1] / height)


def _saved(file: File) -> datetime | None:
    """When the recording was saved, which only its name tells."""
    if stamp := re.search(r"20\d{6}_\d{4}", f"{file.path.name} {file.root.name}"):
        with suppress(ValueError):
            return datetime.strptime(stamp[0], "%Y%m%d_%H%M")
    return None
