"""The font families of each split, and the ways in which their glyphs are drawn."""

from pathlib import Path

from training.dataset import ASSETS, WORK, Split

# The families that stand in for Arial, Segoe UI, Verdana and Calibri come up most often, as those do.
SYSTEM: dict[Split, tuple[str, ...]] = {
    "train": (
        *("Liberation Sans", "Selawik") * 5,
        *("Open Sans", "Noto Sans", "DejaVu Sans", "Roboto", "Carlito", "Inter") * 2,
        *(
            "Lato",
            "Clear Sans",
            "Cabin",
            "Manrope",
            "Go",
            "B612",
            "Roboto Condensed",
            "DejaVu Sans Condensed",
        ),
        *("Liberation Serif", "Noto Serif", "DejaVu Serif", "Roboto Slab", "Comic Neue", "Quicksand Medium"),
    ),
    "held-out": ("Cantarell", "Karla", "Caladea", "PT Sans", "Oxygen-Sans"),
}
WEB: dict[Split, tuple[str, ...]] = {
    "train": ("Source Sans 3", "IBM Plex Sans", "Poppins", "Montserrat", "Fira Sans"),
    "held-out": ("Nunito",),
}
MONOSPACED: dict[Split, tuple[str, ...]] = {
    "train": (
        *("Liberation Mono", "DejaVu Sans Mono") * 2,
        *("Inconsolata", "JetBrains Mono", "Noto Sans Mono", "Go Mono", "Courier Prime", "Terminus (TTF)"),
    ),
    "held-out": ("Hack", "PT Mono"),
}

SMOOTHINGS = {
    "grey": ("true", "none", "hintslight"),
    "subpixel": ("true", "rgb", "hintslight"),
    "hinted": ("true", "rgb", "hintfull"),
    "aliased": ("false", "none", "hintfull"),
    "unhinted": ("true", "none", "hintnone"),
}


def fontconfig(smoothing: str) -> Path:
    """Writes the settings that make a toolkit smooth its text in this way, for FONTCONFIG_FILE."""
    antialias, order, hinting = SMOOTHINGS[smoothing]
    path = WORK / "fontconfig" / f"{smoothing}.conf"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        f"""<fontconfig><include>/etc/fonts/fonts.conf</include>
        <dir>{ASSETS}/winstrap/dist/fonts</dir><match target="font">
        <edit name="antialias"><bool>{antialias}</bool></edit>
        <edit name="rgba"><const>{order}</const></edit>
        <edit name="hintstyle"><const>{hinting}</const></edit>
        </match></fontconfig>"""
    )
    return path
