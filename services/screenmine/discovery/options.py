"""Finds the sets of actions of which a case does one at most: the values of a field, buttons side by side."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, product
from math import dist, inf
from statistics import fmean, median

from rapidfuzz import fuzz

from screenmine.discovery.actions import WORK, Action, Verb, way_key
from screenmine.discovery.controls import RESTORED_PERCENT
from screenmine.discovery.targets import TYPED_PERCENT, Point, Target
from screenmine.layout.elements import Box, centre
from screenmine.layout.labels import fold, label
from screenmine.v1.screen_pb2 import ELEMENT_TYPE_RADIO

CORRECTED_SHARE = 0.2
"""Two options still exclude each other if this share of the rarer one's cases do both, by a slip put right.
"""
TELLING_CASES = 2.5
"""Unless they stand side by side, so many cases must be expected to do both for their absence to count."""
NEIGHBOUR_EMS = 25
"""Controls that stand no farther apart are offered together."""
SAME_FIELD, OTHER_FIELD = 3, -1
"""The kinship of two values whose fields are known. It holds whatever the cases show."""
EFFECT_SHARE = 0.6
"""What follows one way this much more often than another shows that they do different things."""

type Unit = Sequence[Action]
"""The work of one case, or of one pass through a loop."""


@dataclass(eq=False)
class Option:
    """All the ways of doing one thing, such as a button and its shortcut. The first gives the name."""

    actions: list[Action]
    units: set[int]
    """Where it is done."""
    effects: Counter[str | int] = field(default_factory=Counter)
    """The screen and the wording that come up after it, and what else is done in its cases."""
    by_way: bool = False
    """Whether only the screen that it leads to tells it from another option."""

    @property
    def first(self) -> Action:
        return self.actions[0]

    @cached_property
    def next(self) -> str | None:
        return Counter(each.next for each in self.actions).most_common(1)[0][0]

    @property
    def keys(self) -> set[int]:
        return {way_key(each.activity, each.next or "") if self.by_way else each.key for each in self.actions}

    @cached_property
    def entry(self) -> tuple[str, int]:
        """Where its value is usually typed: the field, and how many entries after the click into it."""
        return Counter((each.field, each.place) for each in self.actions).most_common(1)[0][0]

    @property
    def caption(self) -> str:
        """The folded caption of the field that it is a value of, if that is known."""
        (caption, place), valued = self.entry, self.first.verb in (Verb.CHOOSE, Verb.ENTER)
        return fold(caption) if valued and not place and self.next is None else ""

    @property
    def commits(self) -> bool:
        return 2 * sum(each.commits for each in self.actions) >= len(self.actions)

    @property
    def unticks(self) -> bool:
        """Whether it clears a box that was ticked."""
        boxes = [
            each.view.target.element for each in self.actions if each.verb is Verb.TICK and each.view.target
        ]
        return 2 * sum(each.checked and each.type != ELEMENT_TYPE_RADIO for each in boxes) > len(self.actions)

    @property
    def is_icon(self) -> bool:
        return self.first.name.startswith("icon ")

    def absorb(self, other: Option) -> None:
        self.actions += other.actions
        self.units |= other.units


type Family = list[Option]


def options(
    units: Sequence[Unit], after: dict[Action, Action], screens: Container[str | None]
) -> list[Option]:
    """What is done in two units or more.

    `after` gives the action that follows each, and `screens` are all but those on which cases start.
    """
    found: dict[int, Option] = {}
    ways: dict[tuple[str, str | None], Option] = defaultdict(lambda: Option([], set(), by_way=True))
    for number, unit in enumerate(units):
        keys = {each.key for each in unit}
        for action in unit:
            if action.next in screens:
                ways[action.activity, action.next].actions.append(action)
                ways[action.activity, action.next].units.add(number)
            if (action.name and action.verb in WORK) or action.verb is Verb.GO:
                option = found.setdefault(action.key, Option([], set()))
                option.actions.append(action)
                if number not in option.units:
                    option.units.add(number)
                    option.effects.update(keys - {action.key})
                    if later := after.get(action):
                        option.effects.update(
                            [later.activity, *later.view.labels.keys() - action.view.labels.keys()]
                        )
    # A value that is typed twice is no choice yet.
    found = {
        key: each for key, each in found.items() if each.first.verb is not Verb.ENTER or len(each.units) > 2
    }
    by_activity = defaultdict(list)
    for option in sorted(
        (part for each in found.values() for part in _by_place(each, units)),
        key=lambda each: -len(each.units),
    ):
        by_activity[option.first.activity].append(option)
    named = (
        each for alike in by_activity.values() for each in _without_shortcuts(_without_misreadings(alike))
    )
    return [
        each for each in _by_way([each for each in named if len(each.units) > 1], ways) if len(each.units) > 1
    ]


def _by_way(named: Sequence[Option], ways: Mapping[tuple[str, str | None], Option]) -> Iterator[Option]:
    """All that leads to one screen is one option, unless most of it is clicks on several controls."""
    leading = defaultdict(list)
    for option in named:
        leading[option.first.activity, option.next].append(option)
    for key in dict.fromkeys([*leading, *ways]):
        several, way = leading[key], ways.get(key)
        if way is None or (
            len(several) > 1 and 2 * sum(len(each.actions) for each in several) > len(way.actions)
        ):
            yield from several
        else:
            first = [each for option in several[:1] for each in option.actions if each.next == key[1]]
            yield Option(list(dict.fromkeys([*first, *way.actions])), way.units, by_way=True)


def _by_place(option: Option, units: Sequence[Unit]) -> list[Option]:
    """Two controls may have the same words, as `Add` has for invoices and for tickets."""
    leading = Counter(each.next for each in option.actions if each.next)
    parts = [
        Option(
            done,
            {at for at in option.units if not set(done).isdisjoint(units[at])},
            option.effects,
            by_way=True,
        )
        for following, count in leading.items()
        if count > 2 and (done := [each for each in option.actions if each.next == following])
    ]
    apart = len(parts) > 1 and all(_ems_apart(a, b) > 1 for a, b in combinations(parts, 2))
    return parts if apart and option.first.verb is Verb.PRESS else [option]


def _without_misreadings(alike: Sequence[Option]) -> list[Option]:
    kept: list[Option] = []
    for option in sorted(alike, key=lambda each: each.is_icon):
        if same := next((each for each in kept if _is_misread(option, each)), None):
            same.absorb(option)
        else:
            kept.append(option)
    return kept


def _is_misread(option: Option, usual: Option) -> bool:
    """Whether the one does what the other does, in its place or under nearly its name, and is not offered
    with it.

    A link that bears the record's name has other words each time, and is one option all the same.
    """
    clicks = option.first.view.target and usual.first.view.target
    if not clicks or option.next != usual.next or not _exclude(option.units, usual.units):
        return False
    apart, verbs = _ems_apart(option, usual), {option.first.verb, usual.first.verb}
    if option.is_icon or usual.is_icon:
        icon, other = (option, usual) if option.is_icon else (usual, option)
        hidden = apart == inf if other.is_icon else option.next is not None and not _is_offered(other, icon)
        return (len(verbs) == 1 or Verb.TICK in verbs) and (apart <= 1 or hidden)
    if _is_offered(option, usual) and _is_offered(usual, option):
        return False
    digits = ["".join(filter(str.isdigit, each.first.name)) for each in (option, usual)]
    if all(digits) and digits[0] != digits[1] and _is_offered(usual, option) | (Verb.CHOOSE in verbs):
        return False  # `Level 1` is not `Level 2`.
    likeness = fuzz.ratio(label(option.first.name), label(usual.first.name))
    return likeness >= RESTORED_PERCENT or (verbs == {Verb.PRESS} and _ems_apart(option, usual, _corner) <= 1)


def _is_offered(option: Option, other: Option) -> bool:
    """Whether its words are in sight when the other is done."""
    key = label(option.first.name)
    return fmean(key in each.view.labels or key in each.view.listed for each in other.actions) >= 0.5


def _without_shortcuts(alike: Sequence[Option]) -> Iterator[Option]:
    """A key or an icon that does what a named control does is the same option."""
    named = [each for each in alike if each.first.verb in (Verb.PRESS, Verb.CHOOSE) and len(each.units) > 1]
    for option in alike:
        if option.first.verb is Verb.KEY:
            rivals = named
        else:
            rivals = [
                each for each in named if each.first.verb is Verb.CHOOSE and option.is_icon and option.next
            ]
        fitting = [each for each in rivals if each.next == option.next and _exclude(each.units, option.units)]
        if not fitting:
            yield option
            continue
        away = sorted((_unlike(option, each), at) for at, each in enumerate(fitting))
        if len(away) == 1 or away[1][0] - away[0][0] >= EFFECT_SHARE:
            fitting[away[0][1]].absorb(option)
        # Otherwise nothing shows which of them the key stands for, and its cases teach nothing.


def _unlike(a: Option, b: Option) -> float:
    own = a.keys | b.keys
    gaps = (
        abs(a.effects[key] / len(a.units) - b.effects[key] / len(b.units))
        for key in (a.effects | b.effects).keys() - own
    )
    return sum(gap for gap in gaps if gap >= EFFECT_SHARE / 2)


def families(found: Sequence[Option], size: int) -> list[Family]:
    """Joins options that exclude one another, first those that are offered together and frequent."""
    by_activity = defaultdict(list)
    for option in found:
        by_activity[option.first.activity].append([option])
    return [family for groups in by_activity.values() for family in _joined(groups, size)]


def _joined(groups: list[Family], size: int) -> list[Family]:
    kinship = {(a, b): _kinship(a, b) for ([a], [b]) in combinations(groups, 2)}
    kinship |= {(b, a): level for (a, b), level in kinship.items()}

    def merit(pair: tuple[Family, Family]) -> tuple[int, float]:
        ours, theirs = map(units_of, pair)
        level, expected = max(kinship[a, b] for a in pair[0] for b in pair[1]), len(ours) * len(theirs) / size
        if level in (SAME_FIELD, OTHER_FIELD):
            return level, expected
        fitting = (
            _exclude(ours, theirs)
            and len(ours & theirs) <= expected / 2
            and (level or expected >= TELLING_CASES)
        )
        return (level, expected) if fitting else (-1, 0)

    while len(groups) > 1 and merit(pair := max(combinations(groups, 2), key=merit))[0] >= 0:
        pair[0].extend(pair[1])
        groups.remove(pair[1])
    return [sorted(family, key=lambda each: -len(each.units)) for family in groups]


def units_of(family: Family) -> set[int]:
    return set().union(*(each.units for each in family))


def _exclude(a: set[int], b: set[int]) -> bool:
    return len(a & b) <= CORRECTED_SHARE * min(len(a), len(b))


def _kinship(a: Option, b: Option) -> int:
    """2 for what may be values of one field, 1 for controls that are offered together, else 0."""
    one, other = a.first, b.first
    if a.caption and b.caption:
        if fuzz.ratio(a.caption, b.caption) >= TYPED_PERCENT:
            return SAME_FIELD
        if one.verb is other.verb is Verb.ENTER:
            return OTHER_FIELD
    if Verb.ENTER in (one.verb, other.verb):
        alike = one.verb is other.verb and one.name[:1].isdigit() == other.name[:1].isdigit()
        return alike * (1 + (a.entry == b.entry))
    if not (one.view.target and other.view.target):
        return int(one.verb is other.verb)
    if (a.next is None) != (b.next is None):
        return 0
    if not side_by_side(a, b):
        return 0
    return 2 if a.next is None or one.verb is other.verb is Verb.CHOOSE else 1


def side_by_side(a: Option, b: Option) -> bool:
    return bool(a.first.field and a.first.field == b.first.field) or _ems_apart(a, b) <= NEIGHBOUR_EMS


def _corner(box: Box) -> Point:
    return box[0], box[1]


def _ems_apart(a: Option, b: Option, spot: Callable[[Box], Point] = centre) -> float:
    """Measured by the labels that stand near both, so that the page may have moved between the clicks."""
    ours, theirs = (
        [each.view.target for each in option.actions[:5] if each.view.target] for option in (a, b)
    )
    gaps = [
        dist(_offset(one, key, spot), _offset(other, key, spot))
        for one, other in product(ours, theirs)
        for key in one.landmarks.keys() & other.landmarks.keys()
    ]
    return median(gaps) / a.first.view.em if gaps else inf


def _offset(target: Target, landmark: str, spot: Callable[[Box], Point]) -> Point:
    (x, y), (left, top) = spot(target.element.box), target.landmarks[landmark]
    return x - left, y - top
