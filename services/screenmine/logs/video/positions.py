"""Finds the pointer on the screenshots of a log that does not say where it was."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial

import cv2
import numpy as np

from screenmine import images
from screenmine.errors import InputError
from screenmine.logs import actions
from screenmine.logs.transcript import Screenshot
from screenmine.logs.video import changes, gestures, shapes
from screenmine.logs.video.frames import SMALLEST_SIDE
from screenmine.logs.video.pictures import Pixels
from screenmine.v1.log_pb2 import EVENT_TYPE_SCROLL, Event


def fill_in(events: Sequence[Event], screenshots: Mapping[str, Screenshot], taken: str) -> int:
    """Gives clicks and scrolls their position, and says how many got one.

    Where no event has a type, that is inferred too.
    """
    shown = sorted(
        (event for event in events if event.screenshot),
        key=lambda event: (event.operator, event.time.ToNanoseconds()),
    )
    frames = [partial(_grey, screenshots[event.screenshot]) for event in shown]
    if not (known := shapes.learn(frames)):
        return 0
    changed = list(changes.follow(((frame(), ()) for frame in frames), known))
    untyped, found = not any(event.type for event in events), 0
    for at, event in enumerate(shown):
        if untyped and (effect := at - (taken == "after")) >= 0:
            arrived = not at or changed[at - 1].moves
            event.type = actions.event_type(gestures.of_screenshot(changed[effect], arrived))
        if (pointer := changed[at].pointer) and event.type in (*actions.CLICKS, EVENT_TYPE_SCROLL):
            event.x, event.y = pointer.tip
            found += 1
    return found


def _grey(screenshot: Screenshot) -> Pixels:
    """One that cannot be read shows nothing here. The job names it later."""
    with suppress(InputError):
        pixels = images.decode(screenshot.read()).pixels
        if min(pixels.shape[:2]) >= SMALLEST_SIDE:
            return np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), np.uint8)
    return np.zeros((SMALLEST_SIDE, SMALLEST_SIDE), np.uint8)
