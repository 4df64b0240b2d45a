"""The web frameworks, as frameworks.toml describes them."""

import tomllib
from pathlib import Path

from pydantic import BaseModel

from training.dataset import Split


class Framework(BaseModel, extra="forbid"):
    name: str
    split: Split = "train"
    weight: int = 1
    like: str = ""
    """The framework whose entries stand in for the missing ones."""
    legacy: bool = False
    page: str = ""
    sheets: list[str] = []
    dark_root: dict[str, str] = {}
    body: str = ""
    buttons: list[str] = [""]
    input: str = "<input {state} {value}>"
    select: str = "<select {state}><option>{text}</select>"
    check: str = '<input type="{kind}" {state}>'
    radio: str = ""
    toggle: str = '<span class="own-toggle {on} {off}"><i></i></span>'
    slider: str = ""
    progress: str = ""
    table: str = "own-table"


def frameworks(split: Split) -> list[Framework]:
    entries = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    every = (
        Framework(name=name, **entries.get(entry.get("like", ""), {}) | entry)
        for name, entry in entries.items()
    )
    return [framework for framework in every if framework.split == split]
