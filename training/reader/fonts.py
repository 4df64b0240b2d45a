"""The fonts that lines are drawn in."""

import subprocess
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from training.dataset import ASSETS, Split

UNLISTED = (
    ASSETS / "winstrap/dist/fonts",
    ASSETS / "source-sans/TTF",
    Path("/usr/share/wine/fonts/tahoma.ttf"),
    Path("/usr/share/wine/fonts/tahomabd.ttf"),
)
"""Fonts that fontconfig does not know of."""

FAMILIES: dict[Split, dict[str, float]] = {
    "train": {
        # Stand-ins for the fonts of business software: Segoe UI, Arial, Tahoma, Calibri, Verdana and so on.
        "Selawik": 14,
        "Liberation Sans": 12,
        "Tahoma": 7,
        "Carlito": 7,
        "DejaVu Sans": 7,
        "Roboto": 6,
        "Open Sans": 4,
        "Noto Sans": 4,
        "Inter": 4,
        "Nimbus Sans": 3,
        "Lato": 3,
        "Source Sans 3": 3,
        "Liberation Serif": 3,
        "Liberation Mono": 2,
        "DejaVu Sans Mono": 2,
        "Inconsolata": 2,
        **dict.fromkeys(("Clear Sans", "Go", "Cabin", "Manrope", "Noto Serif", "URW Gothic"), 1),
        **dict.fromkeys(("Roboto Condensed", "Nimbus Sans Narrow", "DejaVu Serif", "Nimbus Mono PS"), 0.7),
        **dict.fromkeys(("Fira Code", "JetBrains Mono", "Go Mono", "Terminus (TTF)", "B612", "P052"), 0.5),
        **dict.fromkeys(("Comic Neue", "Quicksand", "Roboto Slab", "C059", "URW Bookman"), 0.5),
    },
    "held-out": dict.fromkeys(
        ("Cantarell", "Karla", "Caladea", "PT Sans", "PT Serif", "Oxygen-Sans", "Hack"), 1
    ),
}
"""How often each family is drawn, relative to the others."""
WEIGHTS = {40: 0.05, 45: 0.1, 50: 0.15, 55: 0.2, 75: 0.2, 80: 1.0, 100: 0.2, 180: 0.25, 200: 0.35}
"""How often each of fontconfig's weights is drawn, from light to bold; 80 is regular."""
ITALIC = 0.08
"""How often an italic is drawn, relative to its upright face."""


@dataclass(frozen=True)
class Face:
    family: str
    path: str
    weight: int
    italic: bool
    charset: str
    """Code points as fontconfig prints them: hexadecimal ranges."""

    def characters(self) -> set[str]:
        ranges = ([int(end, 16) for end in span.split("-")] for span in self.charset.split())
        return {chr(code) for ends in ranges for code in range(ends[0], ends[-1] + 1)}


def faces(families: dict[str, float]) -> dict[Face, float]:
    """Each usable face of the families, with how often to draw it."""
    shares = {
        face: WEIGHTS[face.weight] * (ITALIC if face.italic else 1)
        for face in _installed()
        if face.family in families and face.weight in WEIGHTS
    }
    totals: Counter[str] = Counter()
    for face, share in shares.items():
        totals.update({face.family: share})
    if missing := families.keys() - totals.keys():
        raise SystemExit(
            f"These fonts are not installed: {', '.join(sorted(missing))}. See docs/training.md."
        )
    return {face: families[face.family] * share / totals[face.family] for face, share in shares.items()}


@cache
def _installed() -> list[Face]:
    columns = "--format=%{family[0]}|%{file}|%{weight}|%{slant}|%{charset}\n"
    rows = "".join(
        subprocess.run([*command, columns], capture_output=True, text=True, check=True).stdout
        for command in (["fc-list"], ["fc-scan", *map(str, UNLISTED)])
    )
    return [
        Face(family, path, int(weight), slant != "0", charset)
        for family, path, weight, slant, charset in (row.split("|") for row in sorted(rows.splitlines()))
        if weight.isdigit() and path.endswith((".ttf", ".otf", ".ttc"))
    ]
