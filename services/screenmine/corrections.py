"""The corrections file: what an analyst has put right, as YAML."""

from pathlib import Path
from typing import Annotated, Self

from google.protobuf.json_format import ParseDict
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from screenmine import yaml_files
from screenmine.v1.corrections_pb2 import Corrections

Name = Annotated[str, StringConstraints(min_length=1)]
Pixel = Annotated[int, Field(ge=0, lt=2**31)]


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
    box: tuple[Pixel, Pixel, Pixel, Pixel]

    @model_validator(mode="after")
    def _has_area(self) -> Self:
        left, top, right, bottom = self.box
        if left >= right or top >= bottom:
            raise ValueError("a box is [left, top, right, bottom], with left < right and top < bottom")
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

    @model_validator(mode="after")
    def _agrees_with_itself(self) -> Self:
        if self.start in self.ignore:
            raise ValueError(f"cases cannot start at {self.start!r}, which is ignored")
        return self


def read(path: Path) -> Corrections:
    """The corrections in a file. An empty file corrects nothing."""
    return ParseDict(yaml_files.read(path, _File, "correction").model_dump(mode="json"), Corrections())
