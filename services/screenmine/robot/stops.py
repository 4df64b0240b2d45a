"""How any part of the robot says that it cannot go on."""

from screenmine.v1.robot_pb2 import Stop, StopReason


class StopError(Exception):
    def __init__(self, reason: StopReason, text: str, may_pass: bool = False) -> None:
        super().__init__(text)
        self.stop = Stop(reason=reason, text=text, may_pass=may_pass)


class OutOfSightError(StopError):
    """Scrolling may bring into view what is missing."""

    def __init__(self, reason: StopReason, text: str) -> None:
        super().__init__(reason, text, may_pass=True)
