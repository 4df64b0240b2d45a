"""One recording's outline from those of several, as the command line makes one recording of several logs."""

from collections.abc import Mapping

from screenmine.logs.joining import join, set_apart
from screenmine.v1.mining_service_pb2 import RecordingOutline


def joined(name: str, parts: Mapping[str, RecordingOutline]) -> RecordingOutline:
    """`parts` are by their ids, and are changed."""
    whole, logs = RecordingOutline(name=name), [part.log for part in parts.values()]
    for key, part in parts.items():
        for new_name, each in set_apart(key, part.log.events, {s.name: s for s in part.screenshots}).items():
            each.name = new_name
            whole.screenshots.append(each)
    warnings = [warning for part in parts.values() for warning in part.warnings]
    whole.log.CopyFrom(join(list(parts), [log.events for log in logs], warnings))
    whole.log.columns.extend(sorted(set.intersection(*(set(log.columns) for log in logs))))
    for column in sorted({column for log in logs for column in log.conventions}):
        first, *others = {log.conventions[column] for log in logs if column in log.conventions}
        if others:
            warnings.append(f"the recordings write the numbers or dates of {column!r} in different ways")
        else:
            whole.log.conventions[column] = first
    whole.warnings.extend(warnings)
    return whole
