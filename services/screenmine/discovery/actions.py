"""What a person would say was done: `choose Category = Equipment`, `press Save`."""

import re
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property

from screenmine.discovery.views import View
from screenmine.layout.elements import SWITCHES
from screenmine.layout.labels import fold
from screenmine.layout.templates import checksum
from screenmine.v1.screen_pb2 import ELEMENT_TYPE_BUTTON

_BACK = re.compile(r"(?i)back|zurück|retour|volver|atrás|voltar|indietro|terug|tillbaka|tilbage|wstecz")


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


def words_of(view: View) -> str:
    switch = view.target and view.target.element.type in SWITCHES and view.target.caption
    return (switch or view.control).strip(" .…")
