"""Sorts screenshots into screens, with no number of them given."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from screenmine.discovery import blocks
from screenmine.discovery.changes import NO_CHANGE, Change, change
from screenmine.discovery.groups import MAJORITY, MENU, Group
from screenmine.discovery.sameness import same_screen
from screenmine.discovery.views import View

CANDIDATES = 4
"""A group is tested against so many of the groups most like it."""
MENU_ENTRIES = 15
"""Where no more labels than this unfold within a screen, they are a menu and not other records."""
BROUGHT_WEIGHT = 3
RECURRING = 3

type Step = tuple[View, Change, str | None]
"""A screenshot, what changed with it, and the control that led to it, unless it is an operator's first."""


def cluster(sessions: Sequence[Sequence[View]]) -> list[list[Group]]:
    """For each screen, its groups of screenshots: one, or one for each stretch that it is scrolled to.

    A first pass judges each screenshot alone, and may join two screens by mistake. Its groups are therefore
    parted again, and the parts are joined by all that is then known of them.
    """
    groups, steps = _greedily(sessions)
    part_of = {
        id(group.views[index]): (group, number)
        for group in _joined(groups)
        for number, part in enumerate(blocks.parts(group.views))
        for index in part
    }
    parts: dict[tuple[Group, int], Group] = {}
    source = None
    for view, changed, control in steps:
        group = Group.of(view, changed, (source, control) if source and control is not None else None)
        if (source := parts.setdefault(part_of[id(view)], group)) is not group:
            source.absorb(group)
    return _join_scrolled(_joined(list(parts.values())))


def _greedily(sessions: Sequence[Sequence[View]]) -> tuple[list[Group], list[Step]]:
    seen = Counter(key for views in sessions for view in views for key in view.labels)
    groups: list[Group] = []
    steps: list[Step] = []
    for views in sessions:
        before: View | None = None
        source: Group | None = None
        unfolded, changed = frozenset[str](), NO_CHANGE
        chosen = None
        for view in (view for view in views if view.labels):
            if view.on_menu and before:
                chosen = view.clicked and MENU + view.clicked
                continue
            changed = change(before, view, changed)
            way = (source, chosen or _control(before, unfolded, changed, seen)) if source and before else None
            steps.append((view, changed, way[1] if way else None))
            group = Group.of(view, changed, way)
            if source and before and before.labels.keys() == view.labels.keys() and before.app == view.app:
                source.absorb(group)
            group = group.merged_into or _place(group, groups)
            unfolded = (
                changed.fresh if group is source and len(changed.fresh) <= MENU_ENTRIES else frozenset()
            )
            before, source, chosen = view, group, None
    return groups, steps


def _joined(groups: list[Group]) -> list[Group]:
    count = None
    while count != len(groups):
        count, waiting, groups = len(groups), sorted(groups, key=lambda group: -len(group.views)), []
        for group in waiting:
            group.summarise()
        for group in waiting:
            _place(group, groups)
    return groups


def _place(group: Group, groups: list[Group]) -> Group:
    """Adds the group to the one that shows the same screen, or else to the list."""
    brought = group.brought
    possible = (each for each in groups if each.views[0].app not in group.views[0].other_apps)
    for other in sorted(possible, key=lambda other: _unlikeness(group, brought, other))[:CANDIDATES]:
        if same_screen(group, other):
            other.absorb(group)
            return other
    groups.append(group)
    return group


def _unlikeness(group: Group, brought: frozenset[str], other: Group) -> int:
    """What came up with a screen says more about it than what was there before."""
    differing = len(group.stable - other.usual) + len(other.stable - group.usual)
    return differing - len(group.stable & other.stable) - BROUGHT_WEIGHT * len(brought & other.stable)


def _control(before: View, unfolded: frozenset[str], changed: Change, seen: Counter[str]) -> str:
    """What was clicked. Where the log does not say, a recurring title stands for its control."""
    if before.clicked is not None:
        return MENU * (before.clicked in unfolded) + before.clicked
    if before.lists:
        return ""
    return "".join(f"/{key}" for key in sorted(changed.titles & changed.fresh) if seen[key] >= RECURRING)


def _join_scrolled(groups: Iterable[Group]) -> list[list[Group]]:
    def top(group: Group, passed: frozenset[Group]) -> Group:
        sources: Counter[Group] = Counter()
        for source, count in group.scrolled_from.items():
            sources[source.root] += count
        if sources.total() <= MAJORITY * group.entries or (source := sources.most_common(1)[0][0]) in passed:
            return group
        return top(source, passed | {source})

    screens = defaultdict(list)
    for group in sorted(groups, key=lambda group: group.first_row):
        screens[top(group, frozenset({group}))].append(group)
    return list(screens.values())
