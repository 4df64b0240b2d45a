"""The HTML of one invented screen."""

import base64
import io
from collections.abc import Callable
from functools import partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from PIL import Image

from training.dataset import ASSETS
from training.screens import colours, fonts, pictures
from training.screens.dice import Dice
from training.screens.web.frameworks import Framework
from training.screens.words import Words

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")), autoescape=True, undefined=StrictUndefined
)


def head(framework: Framework, dice: Dice) -> str:
    """The style sheets, which the screens of one page share."""
    sheets = sorted(path for pattern in framework.sheets for path in ASSETS.glob(pattern))
    faces = (
        ASSETS / "@fontsource" / family.lower().replace(" ", "-") / f"{weight}.css"
        for family in fonts.WEB[framework.split]
        for weight in (400, 700)
    )
    links = [*dice.sample(sheets, min(len(sheets), 1)), *faces]
    return TEMPLATES.get_template("head.html").render(
        links=[path.as_uri() for path in links], framework=framework
    )


def body(framework: Framework, dice: Dice, *, dark: bool, width: int, height: int) -> str:
    """A screen of this size in CSS pixels."""
    legacy = framework.legacy or (not framework.sheets and not dark and dice.chance(0.35))
    return TEMPLATES.get_template("screen.html").render(
        dice.for_templates(),
        framework=framework,
        legacy=legacy,
        width=width,
        height=height,
        c=colours.scheme(dice, dark=dark, legacy=legacy),
        w=Words(dice),
        font=dice.choice(fonts.SYSTEM[framework.split] + fonts.WEB[framework.split]),
        system_font=dice.choice(fonts.SYSTEM[framework.split]),
        mono=dice.choice(fonts.MONOSPACED[framework.split]),
        plain_icons=dice.choice(pictures.PLAIN_ICONS),
        coloured_icons=dice.choice(pictures.COLOURED_ICONS),
        colourful=dice.chance(0.8 if legacy else 0.15),
        deep=partial(colours.deep, dice),
        vivid=partial(colours.vivid, dice),
        glyph=partial(_glyph, dice),
        picture=partial(_address, pictures.picture, dice),
        portrait=partial(_address, pictures.portrait, dice),
        photograph=partial(_address, pictures.photograph, dice),
    )


def _glyph(dice: Dice, icon_set: str) -> Markup:
    path = pictures.icon(dice, icon_set)
    if path.suffix == ".svg":
        return Markup(path.read_text(encoding="utf-8"))
    return Markup('<img src="{}">').format(path.as_uri())


def _address(paint: Callable[[Dice, int, int], Image.Image], dice: Dice, width: int, height: int) -> str:
    encoded = io.BytesIO()
    paint(dice, width, height).save(encoded, "JPEG", quality=90)
    return f"data:image/jpeg;base64,{base64.b64encode(encoded.getvalue()).decode()}"
