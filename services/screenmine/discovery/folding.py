"""Folds events into actions."""

import re
from collections.abc import Mapping, Sequence
from itertools import zip_longest

from screenmine.discovery.actions import Action, Verb, words_of
from screenmine.discovery.picks import pick_in_lists
from screenmine.discovery.stays import Stay
from screenmine.discovery.values import read_typing, read_value
from screenmine.discovery.views import View
from screenmine.layout.elements import INPUTS, SWITCHES, pointer
from screenmine.layout.labels import fold, is_shortcut, label
from screenmine.layout.templates import checksum
from screenmine.v1.log_pb2 import EVENT_TYPE_DOUBLE_CLICK, EVENT_TYPE_KEYSTROKE
from screenmine.v1.process_pb2 import Activity
from screenmine.v1.screen_pb2 import ELEMENT_TYPE_BUTTON, ELEMENT_TYPE_SCROLLBAR

_MOVING_KEY = re.compile(
    r"(?i)\W?(?:(?:alt|ctrl|cmd|shift)\+)*(?:tab|esc\w*|left|right|up|down|home|end|page.*|prior|next|backspace)\W?"
    r"|\W?(?:(?:ctrl|cmd)\+[acflqw0-9+=-]|ctrl\+(?:plus|minus)|alt\+f4)\W?"
)
"""Keys that go back, change window, move, select, copy or zoom, in nearly every application."""
_COPY = re.compile(r"(?i)\W?(?:ctrl|cmd)\+c\W?")
_PASTE = re.compile(r"(?i)\W?(?:ctrl|cmd)\+v\W?")


def read(session: Sequence[Stay], activities: Mapping[str, Activity], given: bool) -> list[Action]:
    """One action for each event.

    Where activities are `given` and no screen is shown, each event is a stay.
    """
    if given and not any(view.labels for stay in session for view in stay.views):
        session = [Stay(stay.activity, [view]) for stay in session for view in stay.views]
    controls = {name: frozenset(each.controls) for name, each in activities.items()}
    following = [*(each.activity for each in session[1:]), ""]
    alone = [
        [Action(view, stay.activity, *_what(view, controls[stay.activity])) for view in stay.views]
        for stay in session
    ]
    pick_in_lists([action for stay in alone for action in stay])
    for stay, after in zip(alone, following, strict=True):
        _fold(stay, after)
    return [action for stay in alone for action in stay]


def _fold(actions: Sequence[Action], following: str) -> None:
    """Reads each action of a stay in the light of the click before it."""
    opener, typed = None, set[str]()
    for action, after in zip_longest(actions, [each.view for each in actions[1:]]):
        view, action.place = action.view, len(typed)
        if view.event.type == EVENT_TYPE_DOUBLE_CLICK and after and _COPY.fullmatch(after.event.text):
            action.verb, action.name = Verb.LOOK, ""  # It selects a word.
        clicks = bool(pointer(view.event)) and not view.scrolls
        if opener and action.verb is Verb.ENTER and _may_be_an_input(opener):
            opener.verb = Verb.OPEN  # What is typed into was an input, whatever it looked like.
        read_typing(action, after)
        if opener and opener.verb is Verb.OPEN and not (view.scrolls or action.is_read):
            read_value(action, opener, after, typed)
        if opener and clicks and view.on_menu and action.verb is not Verb.CHOOSE and not opener.is_read:
            opener.verb = Verb.PICK if opener.in_list else Verb.OPEN
            action.verb, action.name = (
                Verb.CHOOSE,
                view.chosen or words_of(view) * (not view.control.startswith("icon ")),
            )
        if opener and opener.verb is Verb.OPEN and action.verb in (Verb.CHOOSE, Verb.ENTER):
            action.field = opener.name
        said = action.name if action.verb is Verb.ENTER and action.is_read else view.event.text
        opener, typed = (action, set()) if clicks else (opener, typed | {fold(said)} - {""})
    last = actions[-1]
    last.next = following
    # The event of a broken screenshot may have been on another screen.
    known = last.view.labels or not last.view.event.screenshot
    if known and last.view.clicked is None and not last.view.scrolls and not (last.view.labels and last.name):
        last.verb = Verb.GO


def _may_be_an_input(action: Action) -> bool:
    """A double click selects what an input holds."""
    if action.view.event.type == EVENT_TYPE_DOUBLE_CLICK:
        return not (action.view.target and action.view.target.in_table)
    return not action.row and len(label(action.name)) < 3


def _what(view: View, controls: frozenset[int]) -> tuple[Verb, str]:
    event, target = view.event, view.target
    if event.type == EVENT_TYPE_KEYSTROKE:
        if _MOVING_KEY.fullmatch(event.text):
            return Verb.LOOK, ""
        if _PASTE.fullmatch(event.text):
            return Verb.ENTER, ""
        return Verb.KEY if is_shortcut(event.text) else Verb.ENTER, event.text
    if not target or target.furniture or target.element.type == ELEMENT_TYPE_SCROLLBAR:
        return Verb.LOOK, ""
    kind, words = target.element.type, words_of(view)
    known = checksum(fold(words)) in controls
    if kind in SWITCHES and known and not target.in_table:
        return Verb.TICK, words
    if kind in INPUTS and (target.caption or not known):
        return Verb.OPEN, target.caption
    in_each_row = target.listed and label(words) in target.around
    if (known or (kind == ELEMENT_TYPE_BUTTON and not target.listed)) and words and not in_each_row:
        return Verb.PRESS, words
    return Verb.PICK, words * in_each_row
