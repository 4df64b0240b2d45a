"""Tells which window is in front from the task bar, where the log names one application, as over Citrix."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence

from screenmine.layout import Element, Layout
from screenmine.layout.elements import contrast, elements_of, pointer
from screenmine.layout.geometry import EDGE_SHARE
from screenmine.layout.labels import label
from screenmine.layout.templates import checksum
from screenmine.v1.log_pb2 import Event
from screenmine.v1.screen_pb2 import Screen

BUTTON_EMS = 14
"""The width of a window's button."""
SAME_FILL = 8
"""Grey levels."""


def windows_in_front(
    events: Sequence[Event], screens: Mapping[str, Screen], known: Container[int]
) -> dict[int, str]:
    """By row, one of the window's titles: that whose checksum is `known`, or else the most frequent.

    A window changes its title, and its button moves when another closes. So buttons are of one window if they
    share either. Two windows may pass for one in that way, which is no worse than what the log says.
    """
    lit = {
        event.row: found
        for event in events
        if (screen := screens.get(event.screenshot)) and (found := _lit_button(event, screen))
    }
    windows: list[set[str | int]] = []
    for button in map(set[str | int], set(lit.values())):
        same = [each for each in windows if each & button]
        windows = [*(each for each in windows if not each & button), button.union(*same)]
    counts = Counter(title for title, _ in lit.values())
    names: dict[str, str] = {}
    for window in windows:
        titles = sorted(counts.keys() & window)
        names |= dict.fromkeys(titles, max(titles, key=lambda each: (checksum(each) in known, counts[each])))
    fronts, name = {}, ""
    for event in events:
        fronts[event.row] = name = names[lit[event.row][0]] if event.row in lit else name
    return fronts


def _lit_button(event: Event, screen: Screen) -> tuple[str, int] | None:
    """The title and the place of the button that stands out most from the bar."""
    low = [
        each for each in elements_of(screen) if each.text and each.box[1] > (1 - EDGE_SHARE) * screen.height
    ]
    layout = Layout(low, None, screen.height)
    if not (bar := sorted(low[at] for at in layout.furniture)):
        return None

    def is_pointed_at(button: Element) -> bool:
        x, y = pointer(event) or (0, 0)
        return y > layout.workspace[1] and -2 <= (x - button.box[0]) / layout.em <= BUTTON_EMS

    clock = bar[-1]
    buttons = [each for each in bar if label(each.text) and not is_pointed_at(each)]
    most = max((contrast(each.fill, clock.fill) for each in buttons), default=0)
    lit = next(
        (each for each in buttons if contrast(each.fill, clock.fill) > max(most - SAME_FILL, SAME_FILL)), None
    )
    return lit and (label(lit.text), round(lit.box[0] / (BUTTON_EMS / 2 * layout.em)))
