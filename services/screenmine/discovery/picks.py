"""Tells a record that is picked in a list from a control."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from screenmine.discovery.actions import Action, Verb, words_of
from screenmine.discovery.stays import Stay
from screenmine.discovery.targets import Target
from screenmine.discovery.views import LIST_WORDS
from screenmine.layout.elements import distance, enclosing
from screenmine.layout.labels import fold, label
from screenmine.layout.templates import checksum
from screenmine.v1.process_pb2 import Activity

LEVEL_PIXELS = 8
RECORD_CLICKS = 4
"""By mistake, in its turn, for a second look and to finish it."""
NEAR_PICKS = 5
"""So many picks before and after a click show where the list stands at that time."""
STEADY_SHARE = 0.7
"""A control in a list has the same neighbour on this share of its clicks."""
_IDENTIFIER = re.compile(r"\d{3}")


def learn_controls(sessions: Sequence[Sequence[Stay]], activities: Mapping[str, Activity]) -> None:
    """Notes each screen's controls: what is clicked again and again, among the same neighbours."""
    for each in activities.values():
        del each.controls[:]
    clicks: dict[tuple[str, str], list[Target]] = defaultdict(list)
    for stay in (stay for session in sessions for stay in session):
        for view in stay.views:
            if view.target:
                clicks[stay.activity, fold(words_of(view))].append(view.target)
    for activity, text in _records(clicks):
        del clicks[activity, text]
    for (activity, text), targets in clicks.items():
        loose = 2 * sum(each.listed for each in targets) < len(targets)
        in_rows = 2 * len({each.row for each in targets if each.in_table}) > len(targets)
        if text and len(targets) > 1 and ((loose and not in_rows) or _is_steady(targets)):
            activities[activity].controls.append(checksum(text))


def _records(clicks: Mapping[tuple[str, str], Sequence[Target]]) -> list[tuple[str, str]]:
    """A record is clicked a few times at most. It has a number, or stands in a column of its like."""

    def column(key: tuple[str, str]) -> tuple[str, int]:
        return key[0], round(clicks[key][0].element.box[0] / LEVEL_PIXELS)

    rare = [key for key, targets in clicks.items() if len(targets) <= RECORD_CLICKS]
    sizes = Counter(map(column, rare))
    return [key for key in rare if _IDENTIFIER.search(key[1]) or sizes[column(key)] >= LIST_WORDS]


def _is_steady(targets: Sequence[Target]) -> bool:
    """Whether it keeps its neighbour, as an entry of a menu does and a record in a queue does not."""
    neighbours = Counter(
        (side, key)
        for each in targets
        for side, key in enumerate(each.around)
        if key not in ("", label(each.element.text))
    )
    # Outside a table, any label that keeps its distance will do.
    levels = Counter(
        (key, round((y - each.element.box[1]) / LEVEL_PIXELS))
        for each in targets
        for key, (_, y) in each.landmarks.items()
        if len(each.row) <= 2
    )
    return max((*neighbours.values(), *levels.values()), default=0) > max(2, STEADY_SHARE * len(targets))


def pick_in_lists(actions: Sequence[Action]) -> None:
    """A rare click amid the picks before and after it is a pick too, whatever was read under the pointer."""
    by_activity = defaultdict(list)
    for action in actions:
        if action.view.target and not action.view.target.furniture and not action.view.on_menu:
            by_activity[action.activity].append(action)
    for clicks in by_activity.values():
        picks = [each for each in clicks if each.verb is Verb.PICK and (each.row or each.view.control)]
        counts, earlier = Counter(each.name for each in clicks), 0
        for action in clicks if len(picks) >= LIST_WORDS else ():
            earlier += action in picks[earlier : earlier + 1]
            near = [each.view.event for each in picks[max(earlier - NEAR_PICKS, 0) : earlier + NEAR_PICKS]]
            area = enclosing((each.x, each.y, each.x, each.y) for each in near)
            amid = distance(area, (action.view.event.x, action.view.event.y)) <= 2 * action.view.em
            rare = not action.name or counts[action.name] <= max(RECORD_CLICKS, len(picks) / LIST_WORDS)
            if amid and (action.verb is Verb.PICK or (rare and action.verb in (Verb.PRESS, Verb.OPEN))):
                action.verb, action.name = Verb.PICK, action.name * (action.verb is Verb.PICK)
                action.in_list = True
