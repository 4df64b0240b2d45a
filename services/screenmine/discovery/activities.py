"""Finds a log's activities, and places each event in one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from screenmine.discovery.clustering import cluster
from screenmine.discovery.naming import screen_names, target_name
from screenmine.discovery.recognition import Recogniser, group_by_target, template
from screenmine.discovery.stays import Stay, stays
from screenmine.discovery.views import View, target_keys
from screenmine.layout.labels import slug, unique
from screenmine.v1.process_pb2 import Activity, Template

UNKNOWN = ""
"""The activity of an event on a screen that the process does not know."""


def find_activities(sessions: Sequence[Sequence[View]], given: bool) -> list[Activity]:
    activities: list[Activity] = []
    for name, templates in _given(sessions) if given else _discovered(sessions):
        name = unique(name or "Screen", (each.name for each in activities))
        identifier = new_id(name, activities)
        activities.append(Activity(id=identifier, name=name, found_as=[name], templates=templates))
    return activities


def new_id(name: str, activities: Sequence[Activity]) -> str:
    return unique(slug(name) or "screen", (each.id for each in activities), "-")


def _given(sessions: Sequence[Sequence[View]]) -> Iterator[tuple[str, list[Template]]]:
    by_name = defaultdict(list)
    for session in sessions:
        for stay in stays((view.event.activity, view) for view in session):
            by_name[stay.activity].append(stay)
    by_name.pop("", None)
    for name, visits in by_name.items():
        shown = [view.labels.keys() or target_keys(view.event) for stay in visits for view in stay.views]
        yield name, [template(shown, len(visits))]


def _discovered(sessions: Sequence[Sequence[View]]) -> Iterator[tuple[str, list[Template]]]:
    if screens := cluster(sessions):
        for name, groups in zip(screen_names([groups[0] for groups in screens]), screens, strict=True):
            yield name, [template([view.labels for view in each.views], each.entries) for each in groups]
        return
    for views in group_by_target([view for session in sessions for view in session]):
        yield target_name(views), [template([target_keys(view.event) for view in views], len(views))]


def place(session: Sequence[View], activities: Sequence[Activity], given: bool) -> list[Stay]:
    recognise = Recogniser(activities)
    by_name = {name: each.id for each in activities for name in each.found_as}
    placed = []
    activity = UNKNOWN
    scrolled = False
    for view in session:
        if given and (view.event.activity in by_name or not view.event.activity):
            activity = by_name.get(view.event.activity, UNKNOWN)
        elif found := recognise(view):
            activity = found.id
        elif view.labels and not scrolled:
            activity = UNKNOWN
        # Otherwise nothing is known of the screen, and it most likely is still the same.
        placed.append((activity, view))
        scrolled = view.scrolls
    return stays(placed)
