"""The corrections file: what an analyst has put right, as YAML."""

from collections.abc import Hashable
from pathlib import Path
from typing import Annotated, Any, Self

import yaml
from google.protobuf.json_format import ParseDict
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError, model_validator

from screenmine.errors import InputError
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


class _Loader(yaml.BaseLoader):
    """Reads every scalar as text, so that the case 007 is not 7 and the branch No is not false."""

    def fetch_alias(self) -> None:
        # No correction needs an alias, and a few lines of them can stand for millions of entries.
        problem = "a name that starts with * needs quote marks"
        raise yaml.MarkedYAMLError(problem=problem, problem_mark=self.get_mark())

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        # YAML libraries keep the last of two equal keys, which would lose a correction unnoticed.
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(problem=f"{key.value!r} stands twice", problem_mark=key.start_mark)
            seen.add(str(key.value))
        return dict(super().construct_mapping(node, deep))


def read(path: Path) -> Corrections:
    """The corrections in a file. An empty file corrects nothing."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        entries = _File.model_validate(yaml.load(text, _Loader) or {})
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"{path}, line {line}: {error.problem}") from error
    except (UnicodeDecodeError, yaml.YAMLError) as error:
        raise InputError(f"{path}: this is not UTF-8 text") from error
    except RecursionError as error:
        raise InputError(f"{path}: the entries are nested too deeply") from error
    except ValidationError as error:
        raise InputError("\n".join(_complaints(path, text, error))) from error
    return ParseDict(entries.model_dump(mode="json"), Corrections())


def _complaints(path: Path, text: str, error: ValidationError) -> list[str]:
    causes = {
        "extra_forbidden": "there is no such correction",
        "model_type": "this should be lines of 'name: value'",
        "dict_type": "this should be lines of 'old name: new name'",
        "list_type": "this should be a list, such as [one, another]",
    }
    root = yaml.compose(text, _Loader)
    complaints = []
    for fault in error.errors():
        cause = causes.get(fault["type"], fault["msg"].removeprefix("Value error, "))
        place = "".join(f"{step}: " for step in fault["loc"] if isinstance(step, str))
        complaints.append(f"{path}, line {_line(root, fault['loc'])}: {place}{cause}")
    return complaints


def _line(node: yaml.Node | None, steps: tuple[int | str, ...]) -> int:
    """The line of the innermost of the steps that the file has."""
    line = node.start_mark.line if node else 0
    for step in steps:
        if isinstance(node, yaml.MappingNode):
            children = {key.value: (key, value) for key, value in node.value}
        elif isinstance(node, yaml.SequenceNode):
            children = {index: (item, item) for index, item in enumerate(node.value)}
        else:
            break
        if step not in children:
            break
        start, node = children[step]
        line = start.start_mark.line
    return int(line) + 1
