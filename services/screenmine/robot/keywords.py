"""The keywords of a result's `task.robot`, for Robot Framework."""

from contextlib import ExitStack
from copy import deepcopy
from pathlib import Path

from screenmine.robot import live
from screenmine.robot.cases import procedure_of
from screenmine.robot.running import PATIENCE_SECONDS
from screenmine.v1.robot_pb2 import STOP_REASON_NO_RECORD, Move, RobotState
from screenmine.v1.steps_pb2 import Entry, Piece, Step


class HandedOverError(AssertionError):
    """The case is left to a person."""


class Keywords:
    """Each step and decision has all the checks of `screenmine run`, and fails where that would stop."""

    ROBOT_LIBRARY_SCOPE = "SUITE"

    def __init__(self) -> None:
        self._stack = ExitStack()
        self._state, self._taken = RobotState(), 0

    def start_robot(
        self,
        result: Path,
        routine: str = "",
        act: bool = False,
        journal: str = "",
        patience: float = PATIENCE_SECONDS,
    ) -> None:
        """Shows the sign. Unless `act` is true, the steps are only logged, and left to the person."""
        robot = live.robot(
            result,
            routine,
            act=act,
            journal=Path(journal) if journal else None,
            patience=patience,
            tell=print,
        )
        self._robot = self._stack.enter_context(robot)
        self._steps = procedure_of(self._robot.routine, routine).steps

    def stop_robot(self) -> None:
        self._stack.close()

    def begin_case(self) -> bool:
        """Takes the routine's first step if that picks a record. False if the list has none left."""
        self._state, self._taken = self._robot.new_state(), 0
        if self._steps[0].target.kind == "row":
            self._taken = 1
            return self._follow(self._steps[0]).done
        return True

    def take_step(self, text: str, value: str | None = None) -> None:
        """Takes a step of `steps.json`, named by its text. A `value` is entered in place of the mined one."""
        numbers = [number for number, step in enumerate(self._steps) if step.text == text]
        if not numbers:
            raise ValueError(f"the routine has no step {text!r}")
        # Of steps with the same words, the next one that is in this case's branches.
        number = min(
            numbers, key=lambda number: (number < self._taken, not self._is_in_branch(number), number)
        )
        step = deepcopy(self._steps[number])
        step.ClearField("decision")
        if value is not None:
            step.entry.CopyFrom(Entry(origin="constant", pieces=[Piece(text=value)]))
        self._taken = number + 1
        self._follow(step)

    def decide(self, decision: str) -> str:
        """The branch that the mined rules give. Empty where the decision is not due in this case."""
        first = next((each for each in self._steps if each.decision == decision), Step())
        self._follow(Step(decision=decision, record_share=first.record_share))
        return self._state.branches.get(decision, "")

    def end_case(self) -> None:
        """Notes in the journal that the case is done."""
        self._robot.close_case(Move(done=True, state=self._state))

    def _is_in_branch(self, number: int) -> bool:
        step = self._steps[number]
        return not step.decision or self._state.branches.get(step.decision) in step.branches

    def _follow(self, step: Step) -> Move:
        routine = deepcopy(self._robot.routine)
        steps = procedure_of(routine, self._state.routine).steps
        del steps[:]
        steps.append(step)
        self._state.step = 0
        move = self._robot.follow(routine, self._state)
        self._state = move.state
        if not move.done and move.stop.reason != STOP_REASON_NO_RECORD:
            self._robot.close_case(move)
            raise HandedOverError(f"Handed over: {move.stop.text}")
        return move
