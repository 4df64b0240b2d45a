"""Folds events into what a person would say was done: `choose Category = Equipment`, `press Save`."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from itertools import islice, pairwise, zip_longest

from screenmine.discovery import menus
from screenmine.discovery.controls import EXAMPLES
from screenmine.discovery.stays import Stay
from screenmine.discovery.targets import Target, field_showing
from screenmine.discovery.views import LIST_WORDS, View
from screenmine.layout.elements import INPUTS, SWITCHES, distance, elements_of, enclosing, pointer
from screenmine.layout.labels import fold, is_shortcut, label, respellings
from screenmine.layout.templates import checksum
from screenmine.v1.log_pb2 import EVENT_TYPE_DOUBLE_CLICK, EVENT_TYPE_KEYSTROKE
from screenmine.v1.process_pb2 import Activity
from screenmine.v1.screen_pb2 import ELEMENT_TYPE_BUTTON, ELEMENT_TYPE_DROPDOWN, ELEMENT_TYPE_SCROLLBAR

LEVEL_PIXELS = 8
RECORD_CLICKS = 4
"""By mistake, in its turn, for a second look and to finish it."""
NEAR_PICKS = 5
"""So many picks before and after a click show where the list stands at that time."""
STEADY_SHARE = 0.7
"""A control in a list has the same neighbour on this share of its clicks."""

_MOVING_KEY = re.compile(
    r"(?i)\W?(?:(?:alt|ctrl|cmd|shift)\+)*(?:tab|esc\w*|left|right|up|down|home|end|page.*|prior|next|backspace)\W?"
    r"|\W?(?:(?:ctrl|cmd)\+[acflqw0-9+=-]|ctrl\+(?:plus|minus)|alt\+f4)\W?"
)
"""Keys that go back, change window, move, select, copy or zoom, in nearly every application."""
_BACK = re.compile(r"(?i)back|zurück|retour|volver|atrás|voltar|indietro|terug|tillbaka|tilbage|wstecz")
_DIGITS = re.compile(r"\d+")
_IDENTIFIER = re.compile(r"\d{3}")
_COPY = re.compile(r"(?i)\W?(?:ctrl|cmd)\+c\W?")
_PASTE = re.compile(r"(?i)\W?(?:ctrl|cmd)\+v\W?")


class Verb(StrEnum):
    LOOK = auto()
    """A scroll, a key that only moves, a click on nothing."""
    OPEN = auto()
    """A click into an input, or on what unfolds a menu."""
    PICK = auto()
    """A click on a record in a list."""
    PRESS = auto()
    KEY = auto()
    CHOOSE = auto()
    """A click on an entry of a dropdown or a menu."""
    TICK = auto()
    ENTER = auto()
    GO = auto()
    """The log does not say how the screen was left, only which came next."""


ENTERING = frozenset({Verb.CHOOSE, Verb.TICK, Verb.ENTER})
WORK = ENTERING | {Verb.PRESS, Verb.KEY, Verb.GO}
"""The verbs that may have a lasting effect."""


@dataclass(eq=False)
class Action:
    view: View
    activity: str
    verb: Verb
    name: str = ""
    """The words of the control, or the value."""
    field: str = ""
    """The caption of the input, or the name of the menu."""
    next: str | None = None
    """The activity that follows, where this action leaves the screen. Empty at the end of the log."""
    place: int = 0
    """How many texts have been typed since the last click."""
    is_read: bool = False
    """Whether its value was read from the field afterwards."""
    in_list: bool = False
    """Whether it is a click amid the picks before and after it."""

    @property
    def row(self) -> tuple[str, ...]:
        """The cells of the table's row that it picks, if it picks one."""
        target = self.view.target
        return (
            target.row if self.verb is Verb.PICK and target and (target.listed or len(target.row) > 2) else ()
        )

    def may_fill(self, field: str) -> bool:
        """Whether it puts any value into a field, or chooses something that could not be read."""
        filling = self.verb in (Verb.CHOOSE, Verb.ENTER) and not self.place and self.field == field != ""
        return filling or (self.verb is Verb.CHOOSE and not self.name)

    @property
    def commits(self) -> bool:
        """Whether it enters a value or presses a button, where a link may only lead elsewhere."""
        target = self.view.target
        pressed = self.verb is Verb.PRESS and target and target.element.type == ELEMENT_TYPE_BUTTON
        return self.verb in ENTERING | {Verb.KEY, Verb.GO} or bool(pressed and not self.goes_back)

    @property
    def goes_back(self) -> bool:
        return bool(_BACK.fullmatch(self.name.strip(" <‹«←")))

    @cached_property
    def key(self) -> int:
        """The same for the same thing done on the same screen, whether by a button or by a menu."""
        if self.verb is Verb.GO:
            return way_key(self.activity, self.next or "")
        return control_key(self.activity, self.name)


def control_key(activity: str, name: str) -> int:
    return checksum(f"{activity}/{fold(name) or name}")


def way_key(activity: str, following: str) -> int:
    return checksum(f"{activity}>{following}")


def learn_controls(sessions: Sequence[Sequence[Stay]], activities: Mapping[str, Activity]) -> None:
    """Notes each screen's controls: what is clicked again and again, among the same neighbours."""
    for each in activities.values():
        del each.controls[:]
    clicks: dict[tuple[str, str], list[Target]] = defaultdict(list)
    for stay in (stay for session in sessions for stay in session):
        for view in stay.views:
            if view.target:
                clicks[stay.activity, fold(_words(view))].append(view.target)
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
    _pick_in_lists([action for stay in alone for action in stay])
    for stay, after in zip(alone, following, strict=True):
        _fold(stay, after)
    return [action for stay in alone for action in stay]


def _pick_in_lists(actions: Sequence[Action]) -> None:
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
        _read_typing(action, after)
        if opener and opener.verb is Verb.OPEN and not (view.scrolls or action.is_read):
            _read_value(action, opener, after, typed)
        if opener and clicks and view.on_menu and action.verb is not Verb.CHOOSE and not opener.is_read:
            opener.verb = Verb.PICK if opener.in_list else Verb.OPEN
            action.verb, action.name = (
                Verb.CHOOSE,
                view.chosen or _words(view) * (not view.control.startswith("icon ")),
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


def _read_value(action: Action, opener: Action, after: View | None, typed: Collection[str]) -> None:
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


def _read_typing(action: Action, after: View | None) -> None:
    """Reads what was typed, if the log does not say and the typing has ended."""
    if action.verb is not Verb.ENTER or action.name or action.view.event.text or not (after and after.screen):
        return
    if action.view.screen and (after.event.text or after.event.type != EVENT_TYPE_KEYSTROKE):
        action.name = menus.typed_value(elements_of(action.view.screen), elements_of(after.screen))
        action.is_read = bool(action.name)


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
    kind, words = target.element.type, _words(view)
    known = checksum(fold(words)) in controls
    if kind in SWITCHES and known and not target.in_table:
        return Verb.TICK, words
    if kind in INPUTS and (target.caption or not known):
        return Verb.OPEN, target.caption
    in_each_row = target.listed and label(words) in target.around
    if (known or (kind == ELEMENT_TYPE_BUTTON and not target.listed)) and words and not in_each_row:
        return Verb.PRESS, words
    return Verb.PICK, words * in_each_row


def _words(view: View) -> str:
    switch = view.target and view.target.element.type in SWITCHES and view.target.caption
    return (switch or view.control).strip(" .…")
