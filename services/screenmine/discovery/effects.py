"""Tells a choice with a lasting effect from a detour, and from what may be a mere habit."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile
from statistics import fmean

from screenmine.discovery.actions import ENTERING, Action, Verb
from screenmine.discovery.choices import NEARLY_ALL, OpenChoice
from screenmine.discovery.openings import MOSTLY, SELDOM
from screenmine.discovery.options import (
    Family,
    Option,
    Unit,
    side_by_side,
    units_of,
)
from screenmine.v1.process_pb2 import DecisionPoint


def classify(point: DecisionPoint, choice: OpenChoice, units: Sequence[Unit], on_a_list: bool) -> bool:
    """Notes whether a choice shows a lasting effect or only leads to looking, and says if it is worth
    listing.
    """
    family, optional = choice.family, None in choice.taken.values()
    if not point.repeats and all(
        (each.by_way or each.first.verb is Verb.GO) and _is_always_done(each.next, units) for each in family
    ):
        return False  # The cases differ only in the order of their steps.
    if optional and len(family) > 1 and not any(each.commits or each.next for each in family):
        return False  # The operator goes to and fro within one screen, as between its tabs.
    together = len(family) > 1 and all(any(side_by_side(a, b) for b in family if b is not a) for a in family)
    leads_on = all(each.next is not None and not _leads_to_work(each, units) for each in family)
    clicked = family[0].first.view.target is not None
    if leads_on and clicked and (on_a_list or _comes_afterwards(family, units)):
        point.detour = optional or len({each.next for each in family}) > 1
        point.tentative = together and not optional and all(each.commits for each in family)
        return (point.tentative or (optional and len(family) == 1)) and not _is_rare(choice)
    if leads_on and optional and all(_comes_back(each, units) for each in family):
        point.detour, point.tentative = True, any(each.commits for each in family)
        return not _is_rare(choice)
    # A button that the pointer hid passes for an icon, or for no button at all.
    ahead = {each.next for each in family} | ({choice.otherwise} if optional else set())
    hidden = len(ahead) == 1 and family[0].next and len({each.is_icon for each in family}) + optional > 1
    if hidden or _may_be_a_remark(choice) or _is_rare(choice):
        point.tentative = True
    elif optional and len(family) == 1:
        point.tentative = family[0].first.verb not in {*ENTERING, Verb.GO} and not _leads_to_work(
            family[0], units
        )
    elif clicked and len({each.next for each in family}) == 1:
        point.tentative = not together or (optional and not all(each.commits for each in family))
    else:
        point.tentative = optional and not any(each.commits or _leads_to_work(each, units) for each in family)
    return True


def _may_be_a_remark(choice: OpenChoice) -> bool:
    """Whether it is typed, and is either a phrase or mostly left out of a field with no caption."""
    typed = [each.first.name for each in choice.family if each.first.verb is Verb.ENTER]
    usual = len(typed) > 1 and 2 * len(units_of(choice.family)) > len(choice.taken)
    phrases = 2 * sum(" " in text for text in typed) > len(typed)
    loose = None in choice.taken.values() and not (usual or choice.family[0].caption)
    return bool(typed) and (phrases or loose)


def _is_always_done(activity: str | None, units: Sequence[Unit]) -> bool:
    return fmean(any(each.activity == activity for each in unit) for unit in units) >= NEARLY_ALL


def _after(option: Option, units: Sequence[Unit]) -> Iterator[list[Action]]:
    """In each unit that takes the option, what follows the first time that it does."""
    own = set(option.actions)
    return (list(dropwhile(lambda action: action not in own, units[at]))[1:] for at in option.units)


def _comes_back(option: Option, units: Sequence[Unit]) -> bool:
    later = _after(option, units)
    return fmean(any(action.activity == option.first.activity for action in each) for each in later) > 0.5


def _is_rare(choice: OpenChoice) -> bool:
    usual = max(Counter(choice.taken.values()).values())
    return len(choice.taken) - usual < SELDOM * len(choice.taken) * (
        1 if None in choice.taken.values() else 0.25
    )


def _leads_to_work(option: Option, units: Sequence[Unit]) -> bool:
    """Whether something is committed on the screens that it leads to, before the case comes back or ends."""
    activity, later = option.first.activity, _after(option, units)
    away = (takewhile(lambda action: action.activity != activity, each) for each in later)
    return fmean(any(action.commits for action in each) for each in away) > 0.5


def _comes_afterwards(family: Family, units: Sequence[Unit]) -> bool:
    """Whether the work has been committed by then, so that the options are ways back to the
    list.
    """
    own = {action for option in family for action in option.actions}

    def committed(unit: Unit) -> bool:
        before = list(takewhile(lambda action: action not in own, unit))
        stay = max((at + 1 for at, each in enumerate(before) if each.next is not None), default=0)
        return any(each.commits for each in before[:stay]) or any(
            each.commits and each.verb in (Verb.PRESS, Verb.KEY) for each in before[stay:]
        )

    return fmean(committed(units[at]) for at in units_of(family)) >= MOSTLY
