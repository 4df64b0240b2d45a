"""The processor seconds from a change in the review to its effect, on a corpus recording that is repeated."""

import argparse
import gc
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.score import readings
from screenmine.errors import InputError
from screenmine.review import Miner, Session, pages, screens
from screenmine.runtime.tuning import COLLECT_AFTER
from screenmine.v1.corrections_pb2 import Change, Corrections
from screenmine.v1.log_pb2 import Log
from screenmine.v1.routine_pb2 import Methods
from screenmine.v1.screen_pb2 import Reading

DAY_SECONDS = 86_400


def repeated(folder: Path, size: int) -> Miner:
    once = readings.log(folder, "log")
    shown = {each.screenshot: each for each in readings.reading(folder, "log").screens}
    log, reading = Log(name=once.name), Reading()
    for day, event in islice(((day, event) for day in count() for event in once.events), size):
        log.events.append(event)
        reading.screens.append(shown[event.screenshot])
        log.events[-1].row = len(log.events) - 1
        log.events[-1].time.seconds += day * DAY_SECONDS
        log.events[-1].screenshot = reading.screens[-1].screenshot = f"{day}/{event.screenshot}"
    return Miner(log, reading, Methods(), lambda _: b"")


def changes(session: Session) -> Iterator[Change]:
    """Each is made at the decision that is taken most often."""
    now, name = session.now, session.miner.events.name
    decision = max(now.learnt.decisions, key=lambda one: (one.explained, len(one.observations)))
    row = decision.observations[5].row
    at, start = name(row), now.learnt.visits[row][0].visits[0].rows[0]
    yield Change(kind="cut", at=at)
    yield Change(kind="join", at=name(start), other=name(start - 1))
    yield Change(kind="set_aside", at=at)
    yield Change(kind="branch", at=at, name="Another name")
    yield Change(kind="reject", at=at, feature=now.learnt.tables[decision.id].columns[0].feature.id)
    yield Change(kind="merge", at=at, other=name(start))
    for text in screens.telling_texts(now, row)[:1]:
        yield Change(kind="split", at=at, text=text, name="Another screen")
    for mark in [one for rule in decision.rules for test in rule.conditions for one in test.evidence][:1]:
        yield Change(kind="field", at=name(mark.row), box=mark.box, name="Drawn")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.review", description=__doc__)
    parser.add_argument("recording", nargs="?", type=Path, default=Path("benchmarks/corpus/courses"))
    parser.add_argument("--screenshots", type=int, default=1000)
    args = parser.parse_args()
    gc.set_threshold(COLLECT_AFTER)
    miner = repeated(args.recording, args.screenshots)
    print("| change | until the timeline shows it | until the rules do |\n| --- | --- | --- |")
    with TemporaryDirectory() as folder:
        session = Session(miner, Path(folder, "corrections.yaml"), Corrections(), write=lambda: None)
        browser = pages.application(session).test_client()
        for change in changes(session):
            start = process_time()
            try:
                session.add(change)
            except InputError as refusal:
                print(f"| {change.kind}, refused: {refusal} | {process_time() - start:.1f} | |")
                continue
            browser.get("/timeline")
            shown = process_time() - start
            browser.get("/effect")
            print(f"| {change.kind} | {shown:.1f} | {process_time() - start:.1f} |", flush=True)
            session.undo(session.now.version)


if __name__ == "__main__":
    main()
