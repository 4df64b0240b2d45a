"""Learns what a screen looks like, so that a dialog over it is noticed."""

from collections import Counter
from collections.abc import Sequence
from statistics import median

from screenmine.discovery.changes import DIMMED
from screenmine.steps.deeds import Moment
from screenmine.steps.sights import STATUS_BAR, Sight, lowest
from screenmine.v1.screen_pb2 import ELEMENT_TYPE_BUTTON
from screenmine.v1.steps_pb2 import Scene

RECURRING_SHARE = 0.15
"""A label on fewer of a screen's screenshots is data."""
STUDIED = 40
"""So many screenshots of a screen are looked at."""


def fit(moments: Sequence[Moment]) -> Scene:
    moments = moments[:: len(moments) // STUDIED + 1]
    sights = [each.sight for each in moments if each.sight]
    counts = Counter(key for sight in sights for key in sight.labelled)
    scene = Scene(
        labels=sorted(key for key, count in counts.items() if count >= max(2, RECURRING_SHARE * len(sights)))
    )
    scene.stray_buttons = -lowest(-len(_strays(scene, sight)) for sight in sights)
    scene.brightness = round(median(each.action.view.brightness for each in moments if each.sight))
    return scene


def is_covered(scene: Scene, moment: Moment) -> bool:
    """Whether the screen is dimmed, or shows buttons that are not its own."""
    strays = _strays(scene, moment.sight) if moment.sight else []
    return len(strays) > scene.stray_buttons or moment.action.view.brightness < DIMMED * scene.brightness


def _strays(scene: Scene, sight: Sight) -> list[int]:
    """A task bar's buttons bear the windows' titles, and do not count."""
    known, bottom = set(scene.labels), STATUS_BAR * sight.screen.height
    return [
        key
        for key, alike in sight.labelled.items()
        if key not in known
        and any(each.type == ELEMENT_TYPE_BUTTON and each.box[1] < bottom for each in alike)
    ]
