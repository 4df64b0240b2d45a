"""What a result was mined from, and how, so that it can be reviewed. It holds paths, and so is private."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from google.protobuf import json_format
from pydantic import TypeAdapter

from screenmine.errors import InputError
from screenmine.logs import Options
from screenmine.v1.job_pb2 import JobOptions

FILE = "private/origin.json"


@dataclass(frozen=True)
class Origin:
    logs: Sequence[Path]
    log_options: Options
    options: JobOptions


def encode(origin: Origin) -> bytes:
    folder = origin.log_options.screenshots
    fields = {
        "logs": [path.absolute() for path in origin.logs],
        "log_options": asdict(replace(origin.log_options, screenshots=folder and folder.absolute())),
        "options": json_format.MessageToDict(origin.options, preserving_proto_field_name=True),
    }
    return json.dumps(fields, default=str, indent=1, sort_keys=True).encode() + b"\n"


def load(result: Path) -> Origin | None:
    """None for the result of an earlier release."""
    try:
        fields = json.loads((result / FILE).read_bytes())
        return Origin(
            [*map(Path, fields["logs"])],
            TypeAdapter(Options).validate_python(fields["log_options"]),
            json_format.ParseDict(fields["options"], JobOptions()),
        )
    except FileNotFoundError:
        return None
    except (KeyError, TypeError, ValueError, json_format.ParseError) as error:
        raise InputError(f"{result / FILE}: is damaged; mine the recording again") from error
