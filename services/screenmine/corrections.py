"""The corrections file: what an analyst has put right, as YAML."""

import os
from collections.abc import Mapping
from pathlib import Path
from tempfile import mkstemp
from typing import Annotated, Literal, Self

import yaml
from google.protobuf.json_format import MessageToDict, ParseDict
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    model_validator,
)

from screenmine import yaml_files
from screenmine.changes import events
from screenmine.changes.kinds import FIELDS
from screenmine.errors import InputError
from screenmine.v1.corrections_pb2 import Change, Corrections

LONGEST_NAME = 200


def _event(name: str) -> str:
    try:
        events.parse(name)
    except ValueError:
        raise ValueError("an event goes by its time, such as 2026-03-02T08:30:14.543Z") from None
    return name


def _words(text: str) -> str:
    if not any(map(str.isalnum, text)) or len(text) > LONGEST_NAME:
        raise ValueError(f"this needs a letter or a digit, and at most {LONGEST_NAME} characters")
    return " ".join(text.split())


def _with_area(box: tuple[int, int, int, int]) -> tuple[int, int, int, int]:
    left, top, right, bottom = box
    if left >= right or top >= bottom:
        raise ValueError("a box is [left, top, right, bottom], with left < right and top < bottom")
    return box


Name = Annotated[str, StringConstraints(min_length=1)]
Pixel = Annotated[int, Field(ge=0, lt=2**31)]
Box = Annotated[tuple[Pixel, Pixel, Pixel, Pixel], AfterValidator(_with_area)]
Words = Annotated[str, AfterValidator(_words)]
Event = Annotated[str, AfterValidator(_event)]


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _Merge(_Entry):
    activities: Annotated[list[Name], Field(min_length=2)]


class _Split(_Entry):
    activity: Name
    text: Name
    name: Name


class _Region(_Entry):
    activity: str = ""
    box: Box


class _Condition(_Entry):
    feature: Name
    seen_at: Event | None = None
    operator: Literal["is", "is not", "above", "at most"]
    value: Name


class _Change(_Entry):
    kind: str
    at: Event | None = None
    other: Event | None = None
    events: list[Event] | None = None
    name: Words | None = None
    text: Words | None = None
    box: Box | None = None
    decision: Name | None = None
    feature: Name | None = None
    instead_of: Name | None = None
    when: list[_Condition] | None = None

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if self.kind not in FIELDS:
            raise ValueError(f"there is no change of the kind {self.kind!r}")
        needed, allowed = (set(names.split()) for names in FIELDS[self.kind])
        given = {name for name, value in self if value} - {"kind"}
        if missing := sorted(needed - given):
            raise ValueError(f"a change of the kind {self.kind!r} needs {missing[0]!r}")
        if extra := sorted(given - needed - allowed):
            raise ValueError(f"a change of the kind {self.kind!r} has no {extra[0]!r}")
        if self.kind == "move" and not (self.other or self.name):
            raise ValueError("a case is moved to the routine of an 'other' event, or to one with a 'name'")
        return self


class _Decision(_Entry):
    remove: bool = False
    rename: dict[Name, Name] = {}
    reject: list[Name] = []
    prefer: list[Name] = []

    @model_validator(mode="after")
    def _agrees_with_itself(self) -> Self:
        if both := sorted(set(self.reject) & set(self.prefer)):
            raise ValueError(f"{both[0]!r} is both rejected and preferred")
        return self


class _File(_Entry):
    rename: dict[Name, Name] = {}
    merge: list[_Merge] = []
    split: list[_Split] = []
    ignore: list[Name] = []
    start: str = ""
    drop_cases: list[Name] = []
    drop_variants_below: Annotated[int, Field(ge=0, lt=2**31)] = 0
    decisions: dict[Name, _Decision] = {}
    cover: list[_Region] = []
    changes: list[_Change] = []

    @model_validator(mode="after")
    def _agrees_with_itself(self) -> Self:
        if self.start in self.ignore:
            raise ValueError(f"cases cannot start at {self.start!r}, which is ignored")
        return self


def read(path: Path) -> Corrections:
    """The corrections in a file. An empty file corrects nothing."""
    return ParseDict(yaml_files.read(path, _File, "correction").model_dump(mode="json"), Corrections())


def change(fields: Mapping[str, object]) -> Change:
    """One change, checked as it would be in a file."""
    try:
        return ParseDict(_Change.model_validate(fields).model_dump(mode="json"), Change())
    except ValidationError as error:
        fault = error.errors()[0]
        place = "".join(f"{step}: " for step in fault["loc"][:1])
        raise InputError(place + fault["msg"].removeprefix("Value error, ")) from None


def as_text(corrections: Corrections) -> str:
    fields = MessageToDict(corrections, preserving_proto_field_name=True)
    return yaml.safe_dump(fields, allow_unicode=True, sort_keys=False, default_flow_style=None, width=200)


def write(path: Path, corrections: Corrections) -> None:
    """Whole or not at all, and for its owner alone, since it may quote the screens."""
    descriptor, partial = mkstemp(prefix=f".{path.name}-", dir=path.parent)
    with os.fdopen(descriptor, "w", encoding="utf-8") as file:
        file.write(as_text(corrections))
        file.flush()
        os.fsync(descriptor)
    Path(partial).replace(path)
