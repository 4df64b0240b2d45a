"""Fills the templates, and prints messages."""

import base64
import hashlib
from collections.abc import Sequence
from importlib.resources import files

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from screenmine import wording
from screenmine.layout.elements import noun
from screenmine.report.findings import timestamp_of

_FORBIDDEN = dict.fromkeys({*range(32), 0xFFFE, 0xFFFF} - {*b"\t\n\r"}, "\N{REPLACEMENT CHARACTER}")
"""The characters that XML cannot hold, even escaped."""


def fields(message: Message) -> dict[str, object]:
    """The message as JSON values, defaults included."""
    return MessageToDict(message, always_print_fields_with_no_presence=True, preserving_proto_field_name=True)


_ENVIRONMENT = Environment(
    loader=PackageLoader("screenmine.report"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    # Each template is filled once, and folding its constants takes longer than it saves.
    optimized=False,
)
_ENVIRONMENT.filters.update(
    counted=wording.counted,
    duration=wording.duration,
    listed=wording.listed,
    percent=wording.percent,
    sentence=wording.sentence,
    fields=fields,
    timestamp=timestamp_of,
    element=noun,
)


def fill(template: str, **values: object) -> bytes:
    """The filled template, in which every value is escaped."""
    pieces = _ENVIRONMENT.get_template(template).generate(values)
    return "".join(str.translate(piece, _FORBIDDEN) for piece in pieces).encode()


def page(template: str, scripts: Sequence[str], **values: object) -> bytes:
    """A web page with the style sheet and the scripts in it. The browser is told to run no other script."""
    assets = files("screenmine.report") / "assets"
    script = "\n".join((assets / name).read_text("utf-8") for name in scripts)
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    style = "\n".join((assets / name).read_text("utf-8") for name in ("theme.css", "page.css"))
    return fill(template, script=Markup(script), script_digest=digest, style=Markup(style), **values)
