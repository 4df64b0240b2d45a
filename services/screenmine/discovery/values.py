"""Reads from the screens which value an action entered, and into which field."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import islice, pairwise

from screenmine.discovery import menus
from screenmine.discovery.actions import Action, Verb
from screenmine.discovery.controls import EXAMPLES
from screenmine.discovery.targets import field_showing
from screenmine.discovery.views import View
from screenmine.layout.elements import elements_of, pointer
from screenmine.layout.labels import fold, label, respellings
from screenmine.v1.log_pb2 import EVENT_TYPE_KEYSTROKE
from screenmine.v1.screen_pb2 import ELEMENT_TYPE_DROPDOWN

_DIGITS = re.compile(r"\d+")


def respell(actions: Sequence[Action]) -> None:
    """Gives each value that was read from a screen the most frequent of its spellings."""
    chosen = [each for each in actions if each.verb is Verb.CHOOSE or each.is_read]
    fields = Counter(
        (each.activity, each.field) for each in chosen if each.field and each.verb is Verb.CHOOSE
    )
    for action in actions:
        if action.verb is Verb.PRESS and action.next is None and fields[action.activity, action.name] > 2:
            action.verb, action.name = Verb.CHOOSE, ""  # A menu was opened, and what followed was not seen.
    captions = {key for each in chosen for key in each.view.labels} - {label(each.name) for each in chosen}
    plain = {label(each.name): each.name for each in chosen}
    for action in chosen:  # A caption may have been boxed together with its field.
        key = label(action.name)
        action.name = next(
            (plain[key[at:]] for at in range(4, len(key)) if key[:at] in captions and key[at:] in plain),
            action.name,
        )
    spelt = Counter(each.name for each in chosen)
    usual = {fold(name): name for name, _ in reversed(spelt.most_common())}
    meant = respellings(Counter(map(fold, spelt.elements())), rarity=2)
    for action in chosen:
        key = fold(action.name)
        slipped = key in meant and _DIGITS.findall(meant[key]) in ([], _DIGITS.findall(key))
        action.name = usual[meant[key] if slipped else key]


def name_fields(sessions: Sequence[Sequence[Action]]) -> None:
    """A cell, or an input that was reached by a key, is known by where a recurring value turns up."""
    typed = defaultdict(list)
    for action, after in (pair for session in sessions for pair in pairwise(session)):
        if action.verb is Verb.ENTER and (action.place or not action.field) and action.next is None:
            typed[action.key].append((action, after))
    for entries in (each for each in typed.values() if len(each) > 2):
        fields = (
            field_showing(action.name, elements_of(action.view.screen), elements_of(after.view.screen))
            for action, after in entries[:EXAMPLES]
            if action.view.screen and after.view.screen
        )
        for field, _ in Counter(islice(filter(None, fields), 3)).most_common(1):
            for action, _ in entries:
                action.field, action.place = field, 0


def read_value(action: Action, opener: Action, after: View | None, typed: Collection[str]) -> None:
    """Reads what an action has left in the field that was opened, if the log does not say."""
    view, opened = action.view, opener.view
    if not (after and after.screen and opened.screen and opened.target and pointer(after.event)):
        return
    keyed, dropdown = not pointer(view.event), opened.target.element.type == ELEMENT_TYPE_DROPDOWN
    if (dropdown or not view.event.text) if keyed else not typed:
        elements = elements_of(opened.screen), elements_of(after.screen)
        value = menus.new_value(*elements, (opened.event.x, opened.event.y), opened.em)
        if (
            value
            and fold(value) not in {*typed, fold(view.event.text)}
            and (keyed or dropdown or view.on_menu)
        ):
            action.verb, action.name = Verb.ENTER if keyed and not dropdown else Verb.CHOOSE, value
            action.is_read = True


def read_typing(action: Action, after: View | None) -> None:
    """Reads what was typed, if the log does not say and the typing has ended."""
    if action.verb is not Verb.ENTER or action.name or action.view.event.text or not (after and after.screen):
        return
    if action.view.screen and (after.event.text or after.event.type != EVENT_TYPE_KEYSTROKE):
        action.name = menus.typed_value(elements_of(action.view.screen), elements_of(after.screen))
        action.is_read = bool(action.name)
