"""The experiment's accuracy as bars: a panel for each scenario and balance, a group for each size."""

from collections.abc import Mapping, Sequence
from typing import Any

from PIL import Image, ImageDraw, ImageFont

# Okabe and Ito's colours, which stay apart under colour blindness.
_COLOURS = "#000000", "#e69f00", "#56b4e9", "#009e73", "#f0e442", "#0072b2", "#d55e00"
# Pixels: a panel's plotting area, the space around it, and the width of a legend's entry.
_WIDTH, _HEIGHT, _MARGIN, _ENTRY = 460, 160, 50, 150


def plot(rows: Sequence[Mapping[str, Any]]) -> Image.Image:
    scenarios, balances, sizes, methods = (
        list(dict.fromkeys(row[key] for row in rows)) for key in ("scenario", "balance", "cases", "method")
    )
    across, down = _WIDTH + 2 * _MARGIN, _HEIGHT + 2 * _MARGIN
    width = max(across * len(balances), _MARGIN + _ENTRY * len(methods))
    image = Image.new("RGB", (width, _MARGIN + down * len(scenarios)), "white")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(15)
    for number, method in enumerate(methods):
        left = _MARGIN + _ENTRY * number
        pen.rectangle((left, 20, left + 14, 34), _COLOURS[number])
        pen.text((left + 20, 27), method, "black", font, anchor="lm")

    group = _WIDTH / len(sizes)
    bar = group / (len(methods) + 2)
    for scenario, balance in dict.fromkeys((row["scenario"], row["balance"]) for row in rows):
        left = _MARGIN + across * balances.index(balance)
        base = 2 * _MARGIN + _HEIGHT + down * scenarios.index(scenario)
        title = f"{scenario}, {balance}: accuracy on unseen cases"
        pen.text((left, base - _HEIGHT - 14), title, "black", font, anchor="ls")
        for share in 0, 0.5, 1:
            pen.line((left, base - share * _HEIGHT, left + _WIDTH, base - share * _HEIGHT), "#bbbbbb")
            pen.text((left - 6, base - share * _HEIGHT), f"{share:.0%}", "black", font, anchor="rm")
        for number, size in enumerate(sizes):
            pen.text((left + (number + 0.5) * group, base + 8), f"{size} cases", "black", font, anchor="mt")
        for row in rows:
            if (row["scenario"], row["balance"]) == (scenario, balance):
                number = methods.index(row["method"])
                start = left + sizes.index(row["cases"]) * group + (number + 1) * bar
                pen.rectangle(
                    (start, base - row["accuracy"] * _HEIGHT, start + bar - 2, base), _COLOURS[number]
                )
    return image
