"""Colour schemes, from grey legacy clients to dark dashboards."""

import colorsys
from dataclasses import dataclass

from training.screens.dice import Dice


@dataclass(frozen=True)
class Scheme:
    dark: bool
    page: str
    panel: str
    field: str
    face: str
    """Of a plain button."""
    ink: str
    faint: str
    """Of disabled text."""
    line: str
    accent: str
    link: str


def hsl(hue: float, saturation: float, lightness: float) -> str:
    return "#" + "".join(
        f"{round(part * 255):02x}" for part in colorsys.hls_to_rgb(hue % 1, lightness, saturation)
    )


def vivid(dice: Dice) -> str:
    """A colour that signals something: mostly red, amber, green or blue."""
    hue = dice.pick(0, 0.08, 0.13, 0.33, 0.4, 0.58, dice.random()) + dice.uniform(-0.02, 0.02)
    return hsl(hue, dice.uniform(0.55, 1), dice.uniform(0.35, 0.55))


def deep(dice: Dice) -> str:
    """A colour on which white text is legible."""
    hue = dice.pick(0.58, 0.6, 0.55, dice.random(), dice.random())
    lightest = 0.34 if 0.1 < hue < 0.54 else 0.52
    return hsl(hue, dice.uniform(0.3, 1), dice.uniform(lightest - 0.16, lightest))


def scheme(dice: Dice, *, dark: bool, legacy: bool) -> Scheme:
    hue, tint = dice.pick(0.6, 0.58, 0.12, dice.random()), dice.pick(0, 0.05, 0.15, dice.uniform(0, 0.5))

    def shade(low: float, high: float) -> str:
        return hsl(hue, tint, dice.uniform(low, high))

    if dark:
        return Scheme(
            dark=True,
            page=shade(0.04, 0.2),
            panel=shade(0.1, 0.24),
            field=shade(0.06, 0.26),
            face=shade(0.24, 0.36),
            ink=shade(0.8, 1),
            faint=shade(0.4, 0.5),
            line=shade(0.25, 0.55),
            accent=deep(dice),
            link=hsl(dice.uniform(0.45, 0.7), 0.9, 0.72),
        )
    page = shade(0.74, 0.95) if legacy else dice.pick("#ffffff", shade(0.92, 0.99))
    return Scheme(
        dark=False,
        page=page,
        panel=page if legacy else dice.pick("#ffffff", "#ffffff", shade(0.93, 1)),
        field=dice.pick(*["#ffffff"] * 6, shade(0.95, 1), "#ffffe1" if legacy else "#ffffff"),
        face=page if legacy else shade(0.86, 1),
        ink="#000000" if legacy else shade(0, 0.28),
        faint=hsl(hue, tint / 4, dice.uniform(0.48, 0.6) if legacy else dice.uniform(0.58, 0.72)),
        line=shade(0.4, 0.65) if legacy else shade(0.55, 0.86),
        accent=(accent := deep(dice)),
        link=dice.pick(accent, accent, "#0000ee", hsl(0.59, 0.9, 0.42)),
    )
