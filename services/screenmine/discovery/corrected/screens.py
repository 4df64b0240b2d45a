"""Merges, splits and ignores screens."""

from collections.abc import Sequence

from screenmine.changes.events import MISSING, Located
from screenmine.discovery.activities import UNKNOWN, new_id, place
from screenmine.discovery.views import View
from screenmine.layout.labels import unique
from screenmine.layout.phrases import shows
from screenmine.v1.corrections_pb2 import Corrections
from screenmine.v1.log_pb2 import Log
from screenmine.v1.process_pb2 import Activity


def named(activities: Sequence[Activity], name: str) -> Activity | None:
    return next((each for each in activities if name in each.found_as), None)


def of_events(activities: Sequence[Activity], sessions: Sequence[Sequence[View]], log: Log) -> list[str]:
    """The id of each event's screen, by row."""
    found = [UNKNOWN] * len(log.events)
    for stay in (stay for session in sessions for stay in place(session, activities, log.has_activities)):
        for view in stay.views:
            found[view.event.row] = stay.activity
    return found


def add_entries(
    entries: Corrections,
    changes: Sequence[Located],
    activities: Sequence[Activity],
    sessions: Sequence[Sequence[View]],
    log: Log,
) -> None:
    """Turns merges and splits by example into those by name."""
    names = {each.id: each.found_as[0] for each in activities}
    screens = [names.get(each, "") for each in of_events(activities, sessions, log)]
    shown = {view.event.row: view.screen for session in sessions for view in session}

    def is_whole(row: int) -> bool:
        """A part that was split off is known only by its whole, and so cannot be merged alone."""
        texts = [each.text for each in entries.split if each.activity == screens[row]]
        return row != MISSING and bool(screens[row]) and not any(shows(shown[row], text) for text in texts)

    for _, change, at, other in changes:
        if change.kind == "merge" and is_whole(at) and is_whole(other):
            entries.merge.add(activities=[screens[other], screens[at]])
        elif change.kind == "split" and shows(shown[at], change.text) and not log.has_activities:
            entries.split.add(activity=screens[at], text=change.text, name=change.name)


def regroup(activities: list[Activity], entries: Corrections) -> None:
    for merge in entries.merge:
        for name in merge.activities:
            first, other = named(activities, merge.activities[0]), named(activities, name)
            if first and other and other is not first:
                first.templates.extend(other.templates)
                first.found_as.extend(other.found_as)
                activities.remove(other)
    for split in entries.split:
        if whole := named(activities, split.activity):
            name = unique(split.name, (each.name for each in activities))
            half = Activity(id=new_id(name, activities), name=name, found_as=[split.name], shows=split.text)
            half.templates.extend(whole.templates)
            activities.append(half)
    for activity in activities:
        activity.aside = any(name in entries.ignore for name in activity.found_as)
