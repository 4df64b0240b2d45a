"""What happened between one screenshot and the next."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from screenmine.discovery.views import HEADING, Label, View

DIALOG_LABELS = 3
"""A dialog brings at least a title, a message and a button."""
DIMMED = 0.85
"""A page under a modal dialog keeps less than this share of its brightness."""
SCROLL_EMS, SCROLL_LABELS = 2, 3
"""A scroll moves so many labels by at least this distance."""
MENU_PITCH_EMS, MENU_SHARE = 3.5, 0.75
LARGE_MAJORITY = 0.8


@dataclass(frozen=True, slots=True)
class Change:
    fresh: frozenset[str]
    """The labels that were not there before."""
    titles: frozenset[str]
    """The headings, and the topmost fresh label, which is the title of a window or a dialog."""
    opened: bool
    """Whether a screen or a dialog opened, rather than a menu, a tooltip or other data."""
    spread: bool
    """Whether what came up is laid out as a window or a pane is, though it may have no button."""
    scrolled: bool
    modal: bool
    """Whether the page is dimmed under a dialog."""


NO_CHANGE = Change(frozenset(), frozenset(), False, False, False, False)


def change(before: View | None, after: View, previous: Change = NO_CHANGE) -> Change:
    fresh = frozenset(after.labels).difference(*([before.labels, before.listed] if before else []))
    brought = [after.labels[key] for key in fresh]
    titles = {key for key in after.labels if key.startswith(HEADING)}
    if len(fresh) >= DIALOG_LABELS:
        titles.add(min(fresh, key=lambda key: (after.labels[key].button, after.labels[key].y, key)))
    buttons = len(fresh) >= DIALOG_LABELS and any(each.button for each in brought)
    if before is None:
        return Change(fresh, frozenset(titles), buttons, spread=False, scrolled=False, modal=False)

    scrolled = before.scrolls or _slid(before, after, fresh)
    same_page = 2 * len(fresh) < len(after.labels)
    dimmed = same_page and bool(fresh) and after.brightness < DIMMED * before.brightness
    modal = dimmed or (previous.modal and same_page and DIMMED * after.brightness < before.brightness)
    spread = len(fresh) >= DIALOG_LABELS and not scrolled and not _is_menu(brought, after.em)
    return Change(fresh, frozenset(titles), dimmed or (buttons and spread), spread, scrolled, modal)


def _is_menu(labels: Sequence[Label], em: float) -> bool:
    """The entries of a menu may pass for buttons, but they stand closely under one another."""
    left = median(each.x for each in labels)
    entries = sorted(each.y for each in labels if abs(each.x - left) <= 2 * em)
    close = sum(below - above <= MENU_PITCH_EMS * em for above, below in pairwise(entries))
    return close + 1 >= max(MENU_SHARE * len(labels), DIALOG_LABELS)


def _slid(before: View, after: View, fresh: frozenset[str]) -> bool:
    """Whether some labels moved up or down together, others leaving ahead and entering behind."""
    gone = before.labels.keys() - after.labels.keys()
    if len(fresh) + len(gone) < SCROLL_LABELS:
        return False
    shifts = {
        key: round((new.y - old.y) / after.em)
        for key, new in after.labels.items()
        if (old := before.labels.get(key)) and abs(new.x - old.x) < 2 <= abs(new.y - old.y) / after.em
    }
    shift, count = max(Counter(shifts.values()).items(), key=lambda item: item[1], default=(0, 0))
    if count < SCROLL_LABELS or abs(shift) < SCROLL_EMS:
        return False
    moved = [key for key, each in shifts.items() if each == shift]
    was, now = (sum(view.labels[key].y for key in moved) / count for view in (before, after))
    fitting = sum((before.labels[key].y - was) * shift > 0 for key in gone)
    fitting += sum((after.labels[key].y - now) * shift < 0 for key in fresh)
    return fitting >= LARGE_MAJORITY * (len(gone) + len(fresh))
