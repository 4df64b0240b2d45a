"""Gives screens the names that a person would, from their own wording and never from their data."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from screenmine.discovery import titles
from screenmine.discovery.groups import MAJORITY, MENU, STABLE_SHARE, Group
from screenmine.discovery.views import HEADING, View
from screenmine.layout.labels import label

SAMPLE = 40
"""So many screenshots tell which words of a title stay the same."""
_PATH_WORD = re.compile(r"(?<=[/#])[^\W\d_]{3,}(?=[/.]|$)")
MANY_VISITS = 20
"""What stays the same on so many visits is no record's name."""
SHORTEST, LONGEST = 3, 48
"""Characters. What is shorter is a scrap of some data, and what is longer is a sentence."""


def screen_names(parts: Mapping[Group, Sequence[Group]]) -> list[str]:
    """A name for each group, which is empty where nothing safe can be said. Names may repeat.

    Each comes with the lesser groups that show the same screen.
    """
    groups = list(parts)
    headings = Counter(_heading(group, groups) for group in groups)
    windows, records = _window_names(groups), _data(groups)
    named: dict[Group, str] = {}
    for group, window in sorted(
        zip(groups, windows, strict=True), key=lambda each: (not each[0].is_list, -each[0].entries)
    ):
        data = records if group.entries < MANY_VISITS else set()
        offers = (name for name in _offers(group, groups, window) if headings[name] <= 1)
        heading, path = _largest(group, frozenset()) * group.is_known, _path(group, groups)
        # A heading that several screens share names the main one, unless their addresses tell them apart.
        shared = f"{heading} ({path[-1].lower()})" if path and label(heading) not in {"", *data} else heading
        first = group.views[0]
        app = first.app if first.other_apps and first.app == first.event.app and not first.address else ""
        lesser = shared * (shared not in named.values()), " ".join(path).capitalize(), _item_of(group, named)
        safe = (
            name
            for each in chain(offers, lesser, _title(group, groups), [heading])
            if SHORTEST <= len(name := each.partition(",")[0]) <= LONGEST and label(name) not in data
            if _holds_for(name, [group, *parts[group]])
        )
        named[group] = next(safe, app)
    return [named[group] for group in groups]


def _data(groups: Sequence[Group]) -> set[str]:
    """The labels of what is picked, or is clicked only once."""
    clicks = [view.target for group in groups for view in group.views if view.target]
    counts = Counter(label(target.element.text) for target in clicks)
    data = {label(text) for target in clicks if target.listed for text in target.row}
    data |= {key for key, count in counts.items() if count == 1}
    # A name in a list that also heads a page is a record's.
    listed = {key for group in groups for view in _sample(group.views) for key in view.listed}
    texts = (each.text for group in groups for view in _sample(group.views) for each in view.labels.values())
    return data | ({label(text) for text in texts if " " in text and text.istitle()} & listed)


def _holds_for(name: str, parts: Sequence[Group]) -> bool:
    """What only a lesser share of a screen's parts show is data, such as a supplier's letterhead."""
    showing = sum(each.entries for each in parts if any(label(name) in key for key in each.usual))
    return not 0 < showing <= MAJORITY * sum(each.entries for each in parts)


def _window_names(groups: Sequence[Group]) -> list[str]:
    """The first part of its window's title that each group has to itself, where the log has titles."""
    wording = titles.wordings(view.event.window for group in groups for view in group.views)
    usual = []
    for group in groups:
        counts = Counter(part for view in group.views for part in wording[view.event.window])
        usual.append([part for part, count in counts.items() if count >= STABLE_SHARE * len(group.views)])
    owners = Counter(part for parts in usual for part in parts)
    return [next((part for part in parts if owners[part] == 1), "") for parts in usual]


def _offers(group: Group, groups: Sequence[Group], window: str) -> Iterator[str]:
    """The best first."""
    source, control = _way(group)
    if group.is_known:
        heading, tabs = _heading(group, groups), list(_tab_titles(group, groups))
        # A heading may be boxed in pieces, which its tab shows whole.
        yield from (*(each for each in tabs if heading in each), heading, window, *tabs)
    # A tab or a menu entry stays in sight. Any other control that leads back is named for what it finishes.
    if source and (control in group.stable or source.first_row < group.first_row):
        yield _clicked(source, control.removeprefix(MENU))


def _tab_titles(group: Group, groups: Sequence[Group]) -> Iterator[str]:
    """The first part of the title that the browser's tab and the task bar show for this screen alone."""

    def firsts(view: View) -> set[str]:
        split = (titles.parts_of(each.text) for each in view.labels.values() if each.furniture)
        return {parts[0] for parts in split if len(parts) > 1}

    views = _sample(group.views)
    known = (other for other in groups if other is not group and other.is_known)
    others = {label(first) for other in known for first in firsts(other.views[0])}
    for first, count in Counter(first for view in views for first in sorted(firsts(view))).most_common():
        if count >= STABLE_SHARE * len(views) and label(first) not in others:
            yield first


def _path(group: Group, groups: Sequence[Group]) -> list[str]:
    """The last words of its address, such as `Ticket` of `/ticket/412`.

    One that every screen shows may be a login.
    """
    paths = [_PATH_WORD.findall(view.address.partition("?")[0]) for view in _sample(group.views)]
    counts = Counter(word for path in paths for word in dict.fromkeys(path))
    known = [each.stable for each in groups if each.is_known]
    usual = (word for word, count in counts.items() if count > MAJORITY * len(paths) and group.is_known)
    own = [word for word in usual if not all(any(label(word) in key for key in keys) for keys in known)]
    return own[-2:]


def _item_of(group: Group, named: Mapping[Group, str]) -> str:
    """For the list that it is opened from."""
    source, control = _way(group)
    if source and named.get(source) and source.is_known and source.views[-1].lists and not control.isalpha():
        name = f"{named[source].removesuffix(' item')} item"
        return name * (name not in named.values())
    return ""


def _title(group: Group, groups: Sequence[Group]) -> Iterator[str]:
    """The topmost of the words that come up with it, as a dialog's title does."""
    first = group.views[0].labels
    for key in (
        sorted(group.on_entry(group.titles, _own(group, groups)))
        if group.is_known and 2 * group.openings > group.entries
        else ()
    ):
        if not (key in first and first[key].furniture):
            yield _wording(group.views, key)


def _clicked(source: Group, key: str) -> str:
    """Unless it is a button, what was clicked on a screen that was hardly seen may be a person's name."""
    button = any(view.labels[key].button for view in _sample(source.views) if key in view.labels)
    return _wording(source.views, key) if button or source.is_known else ""


def _heading(group: Group, groups: Sequence[Group]) -> str:
    """The constant words of the screen's own heading, or else of one that it brings and its dialogs share."""
    shared = group.stable - _own(group, groups)
    texts = (_largest(group, left_out) for left_out in (shared, shared - group.brought))
    return next(filter(None, texts), "")


def _largest(group: Group, left_out: frozenset[str]) -> str:
    largest = []
    for view in _sample(group.views):
        middle = view.screen.height / 2 if view.screen else 0
        headings = [
            each
            for key, each in view.labels.items()
            if key.startswith(HEADING) and key not in left_out and not each.furniture and each.y < middle
        ]
        largest.append(
            max(headings, key=lambda each: (round(each.size * 4), -each.y)).text if headings else ""
        )
    return _constant_words(largest)


def _own(group: Group, groups: Sequence[Group]) -> frozenset[str]:
    """The group's wording, less that of the other main screens."""
    others = (other.stable for other in groups if other is not group and other.is_known)
    return group.stable.difference(*others)


def _way(group: Group) -> tuple[Group | None, str]:
    """The screen that the group is mostly reached from, and the control that it is mostly reached by."""
    ways = group.way_shares()
    controls: dict[str, float] = defaultdict(float)
    for (_, control), share in ways.items():
        controls[control] += share
    usual = (way for way in ways if controls[way[1]] > MAJORITY)
    return max(usual, key=ways.__getitem__, default=(None, ""))


def _wording(views: Sequence[View], key: str) -> str:
    return _constant_words([view.labels[key].text for view in _sample(views) if key in view.labels])


def _constant_words(texts: Sequence[str]) -> str:
    counts = Counter(word for text in texts for word in set(map(label, text.split())))
    constant = {word for word, count in counts.items() if word and count >= STABLE_SHARE * len(texts)}
    kept = (_kept(text.split(), constant) for text in texts)
    return Counter(kept).most_common(1)[0][0].strip(" .…:-+='\"") if texts else ""


def _kept(words: Sequence[str], constant: set[str]) -> str:
    """A short word that led up to the data goes with it, as `for` does in `Audit log for 17`."""
    kept = [word for word in words if label(word) in constant and not re.search(r"[\d@]", word)]
    dangling = len(kept) > 1 and kept[-1] != words[-1] and len(kept[-1]) <= 3 and kept[-1].islower()
    return " ".join(kept[:-1] if dangling else kept)


def _sample(views: Sequence[View]) -> Sequence[View]:
    return views[:: len(views) // SAMPLE + 1]


def target_names(groups: Sequence[Sequence[View]]) -> list[str]:
    """The names of groups of events in a log with no screenshots.

    A target that several share gets its window's.
    """
    wording = titles.wordings(view.event.window for views in groups for view in views)
    windows = [" - ".join(wording[views[0].event.window]) or views[0].event.app for views in groups]
    targets = []
    for views in groups:
        names = {view.event.target for view in views}
        numbered = f"{views[0].event.app} {re.sub(r'[0-9]+', '#', min(names))}".strip()
        targets.append(names.pop() if len(names) == 1 else numbered)
    return [
        window if not target else target if targets.count(target) == 1 else f"{target} ({window})"
        for target, window in zip(targets, windows, strict=True)
    ]
