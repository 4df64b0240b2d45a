"""Finds a log's activities, and places each event in one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from screenmine.discovery.changes import DIMMED
from screenmine.discovery.groups import STABLE_SHARE, Group
from screenmine.discovery.naming import screen_names, target_names
from screenmine.discovery.recognition import Recogniser, group_by_target, template
from screenmine.discovery.stays import Stay, stays
from screenmine.discovery.views import HEADING, View, target_keys
from screenmine.layout.elements import INPUTS
from screenmine.layout.labels import is_shortcut, slug, unique
from screenmine.layout.templates import checksum
from screenmine.v1.log_pb2 import EVENT_TYPE_LEFT_CLICK
from screenmine.v1.process_pb2 import Activity, Template
from screenmine.v1.screen_pb2 import ELEMENT_TYPE_BUTTON

UNKNOWN = ""
"""The activity of an event on a screen that the process does not know."""

type Screens = Sequence[Sequence[Group]]


def find_activities(sessions: Sequence[Sequence[View]], screens: Screens, given: bool) -> list[Activity]:
    """Their ids are numbers until `name_uniquely` has seen them, and so are the names of `screens`."""
    numbered = ((str(number), list(map(_template, groups))) for number, groups in enumerate(screens))
    found = _given(sessions) if given else numbered if screens else _by_target(sessions)
    return [
        Activity(id=str(number), name=name, found_as=[name], templates=templates)
        for number, (name, templates) in enumerate(found)
    ]


def joined(activities: Sequence[Activity], pairs: Iterable[tuple[str, str]]) -> list[Activity]:
    """With each pair made one. It keeps the names of both in `found_as`, that of the more visited first."""
    by_id = {each.id: each for each in activities}
    for pair in pairs:
        first, second = sorted((by_id[each] for each in pair), key=_visits, reverse=True)
        if first is not second:
            first.found_as.extend(second.found_as)
            first.templates.extend(second.templates)
            by_id = {name: first if each is second else each for name, each in by_id.items()}
    return [each for each in activities if by_id[each.id] is each]


def name_screens(activities: Sequence[Activity], screens: Screens) -> None:
    """Names each activity after the most visited of the screens that it has joined."""
    parts = {}
    for activity in activities:
        main, *others = (screens[int(number)][0] for number in activity.found_as)
        parts[main] = others
        for other in others:
            other.merged_into = main
    for activity, name in zip(activities, screen_names(parts), strict=True):
        activity.name = name


def _visits(activity: Activity) -> int:
    return sum(template.visits for template in activity.templates)


def name_uniquely(activities: Sequence[Activity]) -> None:
    """Of those with one name, the most visited keeps it."""
    done: list[Activity] = []
    for activity in sorted(activities, key=_visits, reverse=True):
        activity.name = unique(activity.name or "Screen", (each.name for each in done))
        activity.id, activity.found_as[:] = new_id(activity.name, done), [activity.name]
        done.append(activity)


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


def _by_target(sessions: Sequence[Sequence[View]]) -> Iterator[tuple[str, list[Template]]]:
    alike = group_by_target([view for session in sessions for view in session])
    for name, views in zip(target_names(alike), alike, strict=True):
        yield name, [template([target_keys(view.event) for view in views], len(views))]


def _template(group: Group) -> Template:
    made, first = template([view.labels for view in group.views], group.entries), group.views[0]
    if first.other_apps and all(view.app == first.app for view in group.views):
        made.app = checksum(first.app)
    return made


def without_menus(sessions: Sequence[Sequence[View]], activities: list[Activity]) -> list[Activity]:
    """A menu belongs to the screen beneath it, also where it was not known for one on every screenshot."""
    votes: Counter[str] = Counter()
    clicks: dict[str, list[View]] = defaultdict(list)
    recognise = Recogniser(activities)
    for session in sessions:
        found = [*map(recognise, session), None]
        for at, (before, view) in enumerate(pairwise(session), 1):
            if (now := found[at]) and now is not found[at - 1]:
                left = found[at + 1] is found[at - 1] or (found[at + 1] is not now and _lists_keys(view))
                passing = left and _may_be_a_menu(before, view)
                votes[now.id] += 1 if view.on_menu or passing else -1
                clicks[now.id] += [view] * passing
    for view in (view for name, views in clicks.items() if votes[name] > 0 for view in views):
        view.on_menu = True
    return [each for each in activities if votes[each.id] <= 0]


def _may_be_a_menu(before: View, view: View) -> bool:
    """Whether it is one click, on no button, over a page that is still in sight."""
    if not (before.target and view.target) or view.app != before.app:
        return False
    if before.event.type == EVENT_TYPE_LEFT_CLICK and before.target.in_table:
        return False  # That opens the row's record.
    lost = before.labels.keys() - view.labels.keys() - set(view.listed)
    button = view.target.element.type == ELEMENT_TYPE_BUTTON and not _opens_a_field(before)
    titled = any(key[0] == HEADING and key[1:] in lost for key in lost)
    return (
        len(lost) < (1 - STABLE_SHARE) * len(before.labels)
        and not (button or titled)
        and view.brightness > DIMMED * before.brightness
    )


def _lists_keys(view: View) -> bool:
    """A menu names the shortcuts of its entries."""
    return sum("+" in each.text and is_shortcut(each.text) for each in view.labels.values()) > 1


def _opens_a_field(view: View) -> bool:
    return bool(view.target and view.target.element.type in INPUTS)


def place(session: Sequence[View], activities: Sequence[Activity], given: bool) -> list[Stay]:
    recognise = Recogniser(activities)
    by_name = {name: each.id for each in activities for name in each.found_as}
    placed = []
    activity = UNKNOWN
    scrolled = dropped_down = False
    for view in session:
        if given and (view.event.activity in by_name or not view.event.activity):
            activity = by_name.get(view.event.activity, UNKNOWN)
        elif view.on_menu and dropped_down:
            pass
        elif found := recognise(view):
            activity = found.id
        elif view.labels and not (scrolled or view.on_menu):
            activity = UNKNOWN
        # Otherwise nothing is known of the screen, and it most likely is still the same.
        placed.append((activity, view))
        scrolled = view.scrolls
        dropped_down = dropped_down if scrolled else _opens_a_field(view)
    # Scrolling stays on a screen, whose top may be known only by what follows.
    for at in reversed(range(len(placed) - 1)):
        if placed[at][0] == UNKNOWN and placed[at][1].scrolls and not given:
            placed[at] = placed[at + 1][0], placed[at][1]
    return stays(placed)
