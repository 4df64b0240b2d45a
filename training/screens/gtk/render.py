"""Renders a batch of GTK windows on a virtual display."""

import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from jinja2 import StrictUndefined, Template

from training.dataset import read_pixels
from training.screens import fonts, truth
from training.screens.batch import HEIGHT, WIDTH, Batch
from training.screens.words import Words

HERE = Path(__file__).parent
THEMES = ("Adwaita", "Adwaita:dark", "Adwaita", "HighContrast", "Adwaita")
ICONS = (
    "edit-find",
    "folder",
    "document-save",
    "dialog-warning",
    "user-trash",
    "list-add",
    "go-next",
    "mail-unread",
)


def render(batch: Batch) -> None:
    template = Template((HERE / "window.xml").read_text(), autoescape=True, undefined=StrictUndefined)
    theme = THEMES[batch.number % len(THEMES)]
    with TemporaryDirectory() as folder:
        paths = [Path(folder) / f"{screen}.xml" for screen in range(batch.size)]
        for screen, path in enumerate(paths):
            dice = batch.dice(screen)
            window = template.render(
                dice.for_templates(), w=Words(dice), icons=ICONS, width=WIDTH, height=HEIGHT
            )
            path.write_text(window, encoding="utf-8")
            font = f'{dice.randint(12, 16)}px "{dice.choice(fonts.SYSTEM[batch.split])}"'
            path.with_suffix(".css").write_text(f"window {{ font: {font} }}")
        command: list[str | Path] = [
            "xvfb-run",
            "--auto-servernum",
            "/usr/bin/python3",
            HERE / "paint.py",
            *paths,
        ]
        subprocess.run(command, env={**os.environ, "GTK_THEME": theme, "NO_AT_BRIDGE": "1"}, check=True)

        for screen, path in enumerate(paths):
            pixels, blank = (
                read_pixels(each)[:HEIGHT, :WIDTH] for each in (path, path.with_suffix(".blank.png"))
            )
            elements = truth.seen(
                truth.REPORTS.validate_json(path.with_suffix(".json").read_text()), pixels, blank
            )
            batch.save(screen, pixels, f"gtk-{theme.lower()}", 1.0, elements)
