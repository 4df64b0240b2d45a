"""A scenario file: screens, what varies on them, and the steps of each variant."""

import os
from collections.abc import Iterator
from pathlib import Path
from string import Template
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from screenmine import yaml_files
from screenmine.errors import InputError

BUILT_IN = Path(__file__).parent / "scenarios"
# Pixels each way: an 8K display.
_LARGEST = 7680


def _beside_scenario(path: Path, info: ValidationInfo) -> Path:
    found = info.context.parent / path if info.context else path
    if not found.is_file():
        raise ValueError(f"there is no file {found}")
    return found


File = Annotated[Path, AfterValidator(_beside_scenario)]
Pixels = Annotated[int, Field(ge=0, le=_LARGEST)]
Size = Annotated[int, Field(ge=1, le=_LARGEST)]
Colour = Annotated[str, Field(pattern="^#[0-9a-fA-F]{6}$")]


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Element(_Entry):
    type: Literal["text", "button", "input", "checkbox", "picture", "panel", "area"] = "text"
    """An area is a part of the seed screenshot, left as it is unless hidden."""
    box: tuple[Pixels, Pixels, Pixels, Pixels]
    id: str = ""
    text: str = ""
    """`$name` stands for the case's value of that name. A picture is the same wherever this is."""
    size: Annotated[int, Field(ge=6, le=200)] = 14
    colour: Colour | None = None
    shown: str = ""
    """The name of a value. Where that is false, the element is hidden."""
    checked: str = ""
    """The name of a value."""

    @property
    def reads(self) -> list[str]:
        return [*Template(self.text).get_identifiers(), *filter(None, [self.shown, self.checked])]

    @model_validator(mode="after")
    def _has_area(self) -> Self:
        if self.box[2] <= self.box[0] or self.box[3] <= self.box[1]:
            raise ValueError("a box is [left, top, right, bottom]")
        return self


class Screen(_Entry):
    app: str = ""
    screenshot: File | None = None
    """Without one, the screen is a mockup on white."""
    frame: str = ""
    """The name of a frame, whose elements are drawn first."""
    elements: list[Element] = []


class Chance(_Entry):
    chance: Annotated[float, Field(ge=0, le=1)]


class Between(_Entry):
    between: tuple[int, int]


def _value(written: object, validate: ValidatorFunctionWrapHandler) -> object:
    try:
        return validate({"true": True, "false": False}.get(str(written).lower(), written))
    except ValidationError:
        # Pydantic would complain once for each kind of value that this is not.
        raise ValueError(
            "write a text, true, false, [one, another], {chance: 0.3} or {between: [1, 9]}"
        ) from None


Value = Annotated[
    bool | str | Annotated[list[str], Field(min_length=1)] | Chance | Between, WrapValidator(_value)
]


class Step(_Entry):
    screen: str
    click: str | tuple[Pixels, Pixels] = ""
    """An element's id, or a point."""
    type: str = ""
    """Text typed into the element that was clicked last."""

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if bool(self.click) == bool(self.type):
            raise ValueError("a step has either 'click' or 'type'")
        return self


class Variant(_Entry):
    values: dict[str, Value] = {}
    """What makes the operator take this variant. The elements that show these values are the drivers."""
    steps: Annotated[list[Step], Field(min_length=1)]


class Scenario(_Entry):
    description: str = ""
    size: tuple[Size, Size] = (960, 600)
    """Of a mockup."""
    font: File | None = None
    values: dict[str, Value] = {}
    frames: dict[str, list[Element]] = {}
    screens: dict[str, Screen]
    steps: Annotated[list[Step], Field(min_length=1)]
    """Those with which every case starts. The variant's first step enacts the decision."""
    variants: Annotated[dict[str, Variant], Field(min_length=2)]

    def elements(self, screen: str) -> list[Element]:
        return self.frames.get(self.screens[screen].frame, []) + self.screens[screen].elements

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if fault := next(self._faults(), None):
            raise ValueError(fault)
        return self

    def _faults(self) -> Iterator[str]:
        for name, screen in self.screens.items():
            if screen.frame and screen.frame not in self.frames:
                yield f"screens: {name}: there is no frame '{screen.frame}'"
        if len({variant.steps[0].screen for variant in self.variants.values()}) > 1:
            yield "variants: all must start on one screen, where the decision is taken"
        for name, variant in self.variants.items():
            values = self.values | variant.values
            for step in self.steps + variant.steps:
                if step.screen not in self.screens:
                    yield f"variants: {name}: there is no screen '{step.screen}'"
                    continue
                elements = self.elements(step.screen)
                if step.click and isinstance(step.click, str) and all(e.id != step.click for e in elements):
                    yield f"variants: {name}: the screen '{step.screen}' has no element '{step.click}'"
                for value in Template(step.type).get_identifiers() + [v for e in elements for v in e.reads]:
                    if value not in values:
                        yield f"variants: {name}: the screen '{step.screen}' needs a value '{value}'"
                for flag in (flag for e in elements for flag in (e.shown, e.checked) if flag):
                    if not isinstance(values.get(flag), bool | Chance):
                        yield f"variants: {name}: the value '{flag}' must be true, false or a chance"


def load(scenario: str | os.PathLike[str]) -> Scenario:
    """Reads a scenario file, or a built-in scenario by its name."""
    built_in = {path.stem: path for path in sorted(BUILT_IN.glob("*.yaml"))}
    path = built_in.get(os.fspath(scenario), Path(scenario))
    if not path.exists():
        raise InputError(f"{path}: there is no such file. The built-in scenarios are {', '.join(built_in)}.")
    return yaml_files.read(path, Scenario, "key")
