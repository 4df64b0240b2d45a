"""Makes one log of several."""

from collections import Counter
from collections.abc import Sequence

from screenmine.v1.log_pb2 import Event, Log


def set_apart[File](name: str, part: Sequence[Event], own: dict[str, File]) -> dict[str, File]:
    """Recordings number their screenshots alike, and may have run at the same time."""
    for event in part:
        event.operator = event.operator or name
        event.screenshot = event.screenshot and f"{name}/{event.screenshot}"
    return {f"{name}/{key}": screenshot for key, screenshot in own.items()}


def join(names: Sequence[str], parts: Sequence[Sequence[Event]], warnings: list[str]) -> Log:
    log = Log(name=names[0] if len(names) == 1 else f"{names[0]} and {len(names) - 1} more")
    log.has_cases = _all_have("case_id", parts, warnings)
    log.has_activities = _all_have("activity", parts, warnings)
    logs_with = Counter(case for part in parts for case in {event.case_id for event in part} if case)
    if any(count > 1 for count in logs_with.values()):
        warnings.append("a case id that stands in several logs names several cases; each got its log's name")
    for name, part in zip(names, parts, strict=True):
        for event in part:
            event.row = len(log.events)
            if logs_with[event.case_id] > 1:
                event.case_id = f"{name}:{event.case_id}"
            log.events.append(event)
    return log


def _all_have(role: str, parts: Sequence[Sequence[Event]], warnings: list[str]) -> bool:
    having = [any(getattr(event, role) for event in part) for part in parts]
    if any(having) and not all(having):
        warnings.append(f"only some of the logs give the {role}, so it is discovered for all of them")
        for part in parts:
            for event in part:
                setattr(event, role, "")
    return all(having)
