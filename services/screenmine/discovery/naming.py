"""Gives screens the names that a person would, from their own wording and never from their data."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from screenmine.discovery.groups import MAJORITY, MENU, STABLE_SHARE, Group
from screenmine.discovery.views import HEADING, View
from screenmine.layout.labels import label

SAMPLE = 40
"""So many screenshots tell which words of a title stay the same."""
LONGEST = 48
"""Characters. What is longer is a sentence."""


def screen_names(groups: Sequence[Group]) -> list[str]:
    """A name for each group, which is empty where nothing safe can be said. Names may repeat."""
    headings = Counter(_heading(group, groups) for group in groups)
    names: list[str] = []
    for group in groups:
        offers = (name for name in _offers(group, groups) if headings[name] <= 1)
        # A heading that several tabs share names the first of them that has no better name.
        shared = (name for name in [_largest(group, frozenset())] if group.is_known and name not in names)
        every = chain(offers, shared, _last_offers(group, dict(zip(groups, names, strict=False))))
        names.append(next((name for name in every if 1 < len(name) <= LONGEST), ""))
    return names


def _offers(group: Group, groups: Sequence[Group]) -> Iterator[str]:
    """The best first."""
    source, control = _way(group)
    if group.is_known:
        yield _heading(group, groups)
    # A tab or a menu entry stays in sight. Any other control that leads back is named for what it finishes.
    if source and (control in group.stable or source.first_row < group.first_row):
        yield _clicked(source, control.removeprefix(MENU))
    if group.is_known:
        own = group.on_entry(group.titles, _own(group, groups))
        yield from (_wording(group.views, key) for key in sorted(own))


def _last_offers(group: Group, named: Mapping[Group, str]) -> Iterator[str]:
    """For the list that it is opened from, or else for its topmost wording."""
    source, control = _way(group)
    if source and named.get(source) and source.is_known and source.views[-1].lists and not control:
        yield from {f"{named[source].removesuffix(' item')} item"} - set(named.values())
    if group.is_known:
        first = group.views[0].labels
        for keys in group.brought, group.stable:
            plain = (key for key in keys if key in first and not first[key].structural)
            yield from (
                _wording(group.views, key) for key in sorted(plain, key=lambda key: (first[key].y, key))
            )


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
        headings = [
            each for key, each in view.labels.items() if key.startswith(HEADING) and key not in left_out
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


def target_name(views: Sequence[View]) -> str:
    """The name of a group of events in a log with no screenshots."""
    names = {view.event.target or view.event.window or view.event.app for view in views}
    return (
        names.pop()
        if len(names) == 1
        else f"{views[0].event.app} {re.sub(r'[0-9]+', '#', min(names))}".strip()
    )
