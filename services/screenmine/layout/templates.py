"""Tells a screen's own wording from its data."""

import zlib

from screenmine.layout.elements import elements_of
from screenmine.layout.geometry import Layout
from screenmine.v1.process_pb2 import Activity
from screenmine.v1.screen_pb2 import Screen

SURE_SHARE, SURE_VISITS = 0.9, 3
"""A label is known to be no data once it stands on this share of a screen's pictures, over so many visits."""


def checksum(label: str) -> int:
    return zlib.crc32(label.encode())


def template_mask(activity: Activity, screen: Screen) -> list[bool]:
    """Whether each element is text that is known to be the same in every case. In doubt, it is not."""
    wording = {
        key
        for template in activity.templates
        for key, share in template.labels.items()
        if share >= SURE_SHARE and template.visits >= SURE_VISITS
    }
    layout = Layout(elements_of(screen))
    return [
        bool(label) and checksum(label) in wording and not listed and not any(map(str.isdigit, element.text))
        for element, label, listed in zip(layout.elements, layout.labels, layout.listed, strict=True)
    ]
