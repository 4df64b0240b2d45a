"""Templates: learnt from a screen's screenshots, and then used to recognise it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence

import numpy as np

from screenmine.discovery import titles
from screenmine.discovery.views import View, target_keys
from screenmine.layout.labels import fold, label
from screenmine.layout.phrases import shows
from screenmine.layout.templates import checksum
from screenmine.v1.process_pb2 import Activity, Template

KEPT_SHARE = 0.5
"""Labels that are rarer than this on a screen are its data."""
DOUBT = 0.03
"""The chance that a label is misread or covered, or turns up as data where it does not belong."""
LEAST_SHOWN = 0.5
"""A screenshot that shows less of a template, by how telling its labels are, is of an unknown screen."""


def template(shown: Sequence[Collection[str]], visits: int) -> Template:
    counts = Counter(key for keys in shown for key in keys)
    shares = {checksum(key): count / len(shown) for key, count in counts.items()}
    return Template(
        labels={key: share for key, share in shares.items() if share >= KEPT_SHARE}, visits=visits
    )


class Recogniser:
    """Finds the template under which a screenshot's labels are the most likely."""

    def __init__(self, activities: Sequence[Activity]) -> None:
        self._owners = [each for each in activities if not each.shows for _ in each.templates]
        self._split = [activity for activity in activities if activity.shows]
        templates = [each for activity in activities if not activity.shows for each in activity.templates]
        self._apps = np.array([each.app for each in templates], np.uint32)
        known = sorted({key for each in templates for key in each.labels})
        self._index = {key: index for index, key in enumerate(known)}
        shares = np.zeros((len(known), len(templates)), np.float32)
        for column, each in enumerate(templates):
            shares[[self._index[key] for key in each.labels], column] = list(each.labels.values())
        chance = shares.clip(DOUBT, 1 - DOUBT)
        # The template of a screen that was seen once holds its data too, and must not win by that.
        prior = np.log([max(each.visits, 1) for each in templates])
        self._odds, self._none_shown = np.log(chance / (1 - chance)), prior + np.log(1 - chance).sum(0)
        telling = shares**4 / np.count_nonzero(shares, axis=1)[:, None]
        self._telling = telling / telling.sum(0).clip(1e-9)

    def _known(self, labels: Iterable[str]) -> list[int]:
        return sorted(map(self._index.__getitem__, self._index.keys() & set(map(checksum, labels))))

    def __call__(self, view: View) -> Activity | None:
        shown = self._known(view.labels or target_keys(view.event))
        # A form's captions may pass for a table's cells on one screenshot, and not on the next.
        plausible = self._telling[self._known({*view.labels, *view.listed}) or shown].sum(0) >= LEAST_SHOWN
        if (in_front := self._apps == checksum(view.app)).any() and view.app:
            plausible &= in_front | (self._apps == 0)
        if not plausible.any():
            return None
        likelihood = np.where(plausible, self._none_shown + self._odds[shown].sum(0), -np.inf)
        activity = self._owners[int(likelihood.argmax())]
        halves = (half for half in self._split if half.templates == activity.templates)
        return next((half for half in halves if shows(view.screen, half.shows)), activity)


NUMBERED_TARGETS = 5
"""Targets that differ only in their digits are one, such as a column's cells, if there are so many."""


def group_by_target(views: Sequence[View]) -> list[list[View]]:
    """In a log with no screenshots, the control that is acted on stands for the screen.

    An event in no window, such as the clipboard's, belongs with the one before it.
    """
    windowed = [view for view in views if view.event.window]
    wording = titles.wordings(view.event.window for view in views)
    families: dict[tuple[str, ...], dict[str, list[View]]] = defaultdict(lambda: defaultdict(list))
    for view in windowed if 2 * len(windowed) > len(views) else views:
        if target_keys(event := view.event):
            families[event.app, label(event.target), *wording[event.window]][fold(event.target)].append(view)
    groups: list[list[View]] = []
    for members in families.values():
        joined = len(members) >= NUMBERED_TARGETS
        groups += [[view for member in members.values() for view in member]] if joined else members.values()
    return groups
