"""OpenAdapt Flow: `events.jsonl`, with `meta.json` and `frames/` beside it."""

import io
import json
from datetime import datetime, timedelta
from typing import Any

from screenmine.errors import InputError
from screenmine.logs.files import MAX_LOG_BYTES, File
from screenmine.logs.formats import controls, text
from screenmine.logs.options import Options
from screenmine.logs.times import EPOCH
from screenmine.logs.transcript import NotALogError, Row, Transcript, limited

LONGEST_ADDRESS = 300
"""Characters of the page's address that each event gets."""

_MALFORMED = (ValueError, TypeError, ArithmeticError, RecursionError)


def read(file: File, options: Options) -> Transcript:
    start, page = _meta(file.beside("meta.json"), options)
    lines = io.StringIO(text.decode(file, file.read(MAX_LOG_BYTES), options.encoding), newline=None)
    rows: list[Row] = []
    for number, line in limited(file, (entry for entry in enumerate(lines, 1) if entry[1].strip())):
        place = f"line {number}"
        try:
            event = _object(line)
            cells = {
                "timestamp": (start + timedelta(seconds=float(event["t"]))).isoformat(),
                "event_type": str(event["kind"]),
                "screenshot": f"frames/{int(event.get('i', len(rows))):04}_before.png",
                "window": page,
            }
        except (KeyError, *_MALFORMED) as error:
            cause = f"it has no {error}" if isinstance(error, KeyError) else error
            raise (InputError if rows else NotALogError)(
                f"{file}, {place}: is not an OpenAdapt event: {cause}"
            ) from error
        # The format does not say which field is a password, so only the text of a named parameter is kept.
        roles = {"x": "x", "y": "y", "param": "target", "text" if event.get("param") else "key": "text"}
        cells |= {
            role: str(event[name]).strip() for name, role in roles.items() if event.get(name) is not None
        }
        rows.append(Row(place, cells, secret=bool(event.get("secret"))))
    return Transcript(file, "OpenAdapt Flow", rows)


def _meta(file: File, options: Options) -> tuple[datetime, str]:
    """When the recording was made, and of which page."""
    if not file.exists():
        return EPOCH, ""
    content = text.decode(file, file.read(), options.encoding)
    try:
        meta = _object(content)
        start = datetime.fromisoformat(meta.get("created_at") or EPOCH.isoformat())
    except _MALFORMED as error:
        raise InputError(f"{file}: cannot be read: {error}") from error
    return start, controls.page(str(meta.get("app_url") or "")[:LONGEST_ADDRESS])


def _object(content: str) -> dict[str, Any]:
    if not isinstance(value := json.loads(content), dict):
        raise TypeError("it is no JSON object")
    return value
