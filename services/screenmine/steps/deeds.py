"""Folds a case's actions into deeds: what counts of them, with detours and ways of doing aside."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from screenmine.discovery.actions import Action, Verb, way_key
from screenmine.layout import Element
from screenmine.layout.elements import INPUTS, LINES, SWITCHES, WORDED, centre, distance, pointer
from screenmine.layout.labels import fold, is_shortcut, label
from screenmine.steps.sights import Point, Sight
from screenmine.v1.log_pb2 import EVENT_TYPE_KEYSTROKE
from screenmine.v1.process_pb2 import Case, DecisionPoint
from screenmine.v1.screen_pb2 import ELEMENT_TYPE_BUTTON

FIELD_VERBS = (Verb.ENTER, Verb.CHOOSE)
BAR_LINKS = 2
"""A field with so many texts before it stands in a bar, and not in a form."""


@dataclass(eq=False)
class Moment:
    """An action, and the screenshot from just before it."""

    action: Action
    sight: Sight | None

    @classmethod
    def of(cls, action: Action) -> Moment:
        view = action.view
        clear = view.target.element if view.target and _is_known(action) else None
        if clear and clear.text:
            clear = clear._replace(text=view.control or clear.text)
        return cls(action, Sight(view.screen, clear) if view.screen else None)

    @property
    def click(self) -> Point | None:
        """Where it aims: at the middle of its control, if that is known."""
        view = self.action.view
        if view.scrolls or not self.sight or not (point := pointer(view.event)):
            return None
        return centre(view.target.element.box) if view.target and _is_known(self.action) else point

    @property
    def keys(self) -> str:
        event = self.action.view.event
        return event.text if event.type == EVENT_TYPE_KEYSTROKE and is_shortcut(event.text) else ""


@dataclass(eq=False)
class Deed:
    verb: Verb
    moment: Moment
    earlier: Sequence[Moment]
    """All of the case that came before it."""
    after: Sight | None = None
    point: Point | None = None
    """Where its target is, on the moment's screenshot."""
    name: str = ""
    """The words of the control, or the caption of the field."""
    value: str = ""
    echo: Element | None = None
    """The value, as the screen showed it afterwards."""
    next: str = ""
    """The screen that it leads to."""
    decision: str = ""
    branch: str = ""
    """The one that it enacts."""

    @property
    def activity(self) -> str:
        return self.moment.action.activity


def deeds_of(case: Case, actions: Mapping[int, Action], points: Mapping[str, DecisionPoint]) -> list[Deed]:
    own = [each for each in case.visits if not each.detour and each.record == case.visits[-1].record]
    rows = dict.fromkeys(row for visit in own for row in visit.rows)
    moments = [Moment.of(actions[row]) for row in rows if row in actions]
    # Of the clicks in a list, only the last picks the record.
    picks = [each.picked for each in own if each.HasField("picked")]
    stays = [list(stay) for _, stay in groupby(moments, lambda each: each.action.activity)]
    deeds: list[Deed] = []
    done: list[Moment] = []
    for number, stay in enumerate(stays):
        following = stays[number + 1][0] if stays[number + 1 :] else None
        if not any(each.sight for each in stay):
            deeds += _unseen(stay, done)
        elif number == 0 and (pick := _pick(stay, picks)):
            stay = stay[stay.index(pick) :]
            deeds += [Deed(Verb.PICK, pick, [], point=pick.click), *_seen(stay, done, following)]
        else:
            deeds += _seen(stay, done, following)
        done = [*done, *stay]
    for visit in (each for each in own if each.branch and not points[each.decision].detour):
        _mark_choice(deeds, points[visit.decision], visit.branch, actions.get(visit.rows[-1]))
    return deeds


def _is_known(action: Action) -> bool:
    """What else is found at a drawn pointer may be the pointer itself, or a neighbour of what it hides."""
    target = action.view.target
    is_ticked = target and target.element.type in SWITCHES and action.verb is Verb.TICK
    return bool(is_ticked or (target and target.hit and target.element.text))


def _pick(stay: Sequence[Moment], picks: Container[int]) -> Moment | None:
    """The click that takes up the record. A key may then open it."""
    end = next((at for at, each in enumerate(stay) if each.action.view.event.row in picks), len(stay) - 1)
    return next((each for each in reversed(stay[: end + 1]) if each.click), None)


def _unseen(stay: Sequence[Moment], done: Sequence[Moment]) -> Iterator[Deed]:
    """With no screenshots a stay is on one control, and only what it leaves there counts."""
    control = next((target for each in stay if (target := each.action.view.event.target)), None)
    named = [each for each in stay if each.action.view.event.target == control]
    typed = [each for each in named if each.action.view.event.type == EVENT_TYPE_KEYSTROKE and not each.keys]
    last = (typed or named or stay)[-1]
    event = last.action.view.event
    verb = Verb.ENTER if typed else Verb.PRESS if event.type and event.target else Verb.GO
    yield Deed(verb, last, done, name=event.target, value=event.text * bool(typed))


def _seen(stay: Sequence[Moment], done: Sequence[Moment], following: Moment | None) -> Iterator[Deed]:
    openers = {at - 1 for at in range(1, len(stay)) if _opens(stay[at - 1], stay[at])}
    for at, moment in enumerate(stay):
        action, earlier, later = moment.action, [*done, *stay[:at]], [*stay[at + 1 :], following]
        after = next((each.sight for each in later if each and each.sight), None)
        leads_to = (following.action.activity if following else action.next or "") * (moment is stay[-1])
        if at in openers or action.view.scrolls:
            continue
        if action.verb is Verb.ENTER or (action.verb is Verb.CHOOSE and at - 1 in openers and not leads_to):
            opener = stay[at - 1] if at - 1 in openers else None
            yield _entry(moment, opener, earlier, None if leads_to else after)
        elif leads_to or (
            action.next is None and action.verb in (Verb.PRESS, Verb.KEY, Verb.TICK, Verb.CHOOSE)
        ):
            if action.verb is Verb.CHOOSE and at - 1 in openers:  # An entry of a menu takes two clicks.
                menu = stay[at - 1]
                yield Deed(Verb.PRESS, menu, earlier[:-1], moment.sight, menu.click, menu.action.name)
            verb = Verb.KEY if moment.keys else Verb.PRESS if moment.click else Verb.GO
            verb = Verb.TICK if action.verb is Verb.TICK and not leads_to else verb
            yield Deed(verb, moment, earlier, after, moment.click, moment.keys or action.name, next=leads_to)


def _opens(click: Moment, entry: Moment) -> bool:
    """An empty input may not be detected, so whatever is clicked before typing is one, unless it is known."""
    if not click.click or entry.action.verb not in FIELD_VERBS:
        return False
    target = click.action.view.target
    is_other = target and target.hit and click.action.commits and target.element.type not in INPUTS
    return click.action.verb is Verb.OPEN or not is_other


def _entry(moment: Moment, opener: Moment | None, earlier: Sequence[Moment], after: Sight | None) -> Deed:
    action = moment.action
    deed = Deed(action.verb, opener or moment, earlier, after, value=action.name)
    deed.point = pointer(opener.action.view.event) if opener else None
    if (before := deed.moment.sight) and after:
        deed.echo = _echo(before, after, deed.point, deed.value)
    if deed.echo:
        deed.value, deed.point = deed.value or deed.echo.text.strip(" |"), deed.point or centre(deed.echo.box)
    target = opener and opener.action.view.target
    deed.name = target.caption if target and target.hit and len(label(target.caption)) > 1 else ""
    if before and deed.point:
        deed.name = _joined_button(before, deed.point) or deed.name or _caption(before, deed.point)
    return deed


def _echo(before: Sight, after: Sight, point: Point | None, value: str) -> Element | None:
    """The text that has come into the field: the value if the log gives it, or else the only new one."""
    new = [each for each in after.new_since(before) if each.type in WORDED]
    if value:
        new = [each for each in new if fold(value) in fold(each.text)]
    elif point:
        new = [each for each in new if each == after.text_at(point)]
    else:
        new = [each for each in new if each.type in INPUTS]
    return new[0] if len(new) == 1 or (new and value) else None


def _joined_button(sight: Sight, point: Point) -> str:
    """A search box in a bar of links has no caption, and is known by the button at its end."""
    line = [each for each in sight.line(point[1]) if each.type in WORDED]
    for field, button in pairwise(line[BAR_LINKS:]):
        is_joined = button.type == ELEMENT_TYPE_BUTTON and button.box[0] - field.box[2] <= sight.em
        if is_joined and field.type in INPUTS and not distance(field.box, point):
            return button.text if len(label(button.text)) > 1 else ""
    return ""


def _caption(sight: Sight, point: Point) -> str:
    """The nearest words to the left of a field."""
    line = sight.line(point[1])
    edge = min(
        (each.box[0] for each in line if each.type in INPUTS and each.box[2] >= point[0]), default=point[0]
    )
    before = (each for each in reversed(line) if each.type in LINES and each.box[2] <= min(edge, point[0]))
    return next((each.text.strip(" :*") for each in before if len(label(each.text)) > 1), "")


def _mark_choice(deeds: Sequence[Deed], point: DecisionPoint, branch: str, action: Action | None) -> None:
    """Notes the deed that enacts a branch. One that leaves things as they are has none."""
    keys = {key for each in point.branches if each.name == branch for key in each.actions}
    for deed in reversed(deeds):
        done = deed.moment.action
        is_entry = deed.verb in FIELD_VERBS and action and deed.value == action.name and action.key in keys
        is_control = deed.verb not in FIELD_VERBS and (
            done.key in keys or way_key(done.activity, deed.next or done.next or "") in keys
        )
        if deed.activity == point.activity and not deed.decision and (is_entry or is_control):
            deed.decision, deed.branch = point.id, branch
            return
