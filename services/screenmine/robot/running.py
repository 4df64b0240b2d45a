"""Works case after case: looks, asks for the next action, and does it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import count, islice
from time import monotonic
from typing import Protocol

from screenmine.robot.journal import Journal
from screenmine.robot.moves import next_action
from screenmine.v1.robot_pb2 import (
    STOP_REASON_NO_RECORD,
    STOP_REASON_UNKNOWN_SCREEN,
    Move,
    RobotAction,
    RobotState,
    Stop,
)
from screenmine.v1.routine_pb2 import Routine
from screenmine.v1.screen_pb2 import Screen

PATIENCE_SECONDS = 30.0
"""How long a screen may take to come."""
REACTION_SECONDS = 2.0
"""An action that has changed no pixel by then changes none."""

_RESTLESS = Stop(reason=STOP_REASON_UNKNOWN_SCREEN, text="the screen does not come to rest")


class Desk(Protocol):
    """Each method raises `InterruptedError` once the person has taken over."""

    acts: bool
    """Otherwise the actions are only shown, and left to the person."""

    def look(self) -> Screen:
        """The screen, once it is still."""

    def is_as_seen(self) -> bool:
        """Whether the screen is still as at the last look, but for a caret or a small spinner."""

    def wait_for_change(self, seconds: float) -> bool:
        """Whether any pixel came to differ from the last look in time."""

    def do(self, action: RobotAction) -> None: ...


@dataclass
class Robot:
    routine: Routine
    desk: Desk
    journal: Journal
    name: str = ""
    """Of the routine to work."""
    patience: float = PATIENCE_SECONDS
    tell: Callable[[Move], None] = lambda _: None

    def work(self, cases: int | None = None) -> Iterator[Move]:
        """The last move of each case. A stop is the last of all."""
        state = self.new_state()
        for _ in islice(count(), cases):
            move = self.follow(self.routine, state)
            self.close_case(move)
            yield move
            if not move.done:
                return
            state = move.state

    def new_state(self) -> RobotState:
        return RobotState(routine=self.name, handled=self.journal.handled())

    def follow(self, routine: Routine, state: RobotState) -> Move:
        """Takes the routine's steps, until they are done or a stop does not pass."""
        deadline = monotonic() + self.patience
        while True:
            move = next_action(routine, state, self.desk.look(), datetime.now().astimezone())
            if move.HasField("action") and not self.desk.is_as_seen():
                # Something came up while the screenshot was being read, so the action may no longer fit.
                if monotonic() < deadline:
                    continue
                move = Move(stop=_RESTLESS, state=state)
            state = move.state
            if move.HasField("action"):
                self._do(move)
                deadline = monotonic() + self.patience
                continue
            if move.read:
                self.tell(Move(read=move.read))
            if not (move.stop.may_pass and self.desk.wait_for_change(deadline - monotonic())):
                return move

    def close_case(self, move: Move) -> None:
        if move.stop.reason != STOP_REASON_NO_RECORD:
            self._note(move.state, "done" if move.done else "handed over", move.stop.text)

    def _do(self, move: Move) -> None:
        self.tell(move)
        if move.action.commits:
            self._note(move.state, "commits", move.action.text)
        if self.desk.acts:
            self.desk.do(move.action)
        self.desk.wait_for_change(REACTION_SECONDS if self.desk.acts else self.patience)

    def _note(self, state: RobotState, event: str, text: str) -> None:
        if self.desk.acts:
            self.journal.write(self.name, state.record, event, text)
