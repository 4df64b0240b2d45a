"""How often a rule is claimed once a log's branches are shuffled: `python -m benchmarks.shuffle LOG`."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import typer

from screenmine import api, decisions
from screenmine.v1.table_pb2 import Table


def claims(table: Table, runs: int, seed: int) -> int:
    rng = np.random.default_rng(seed)
    shuffled = Table()
    shuffled.CopyFrom(table)
    branches = [observation.branch for observation in table.observations]
    claimed = 0
    for _ in range(runs):
        for observation, index in zip(shuffled.observations, rng.permutation(len(branches)), strict=True):
            observation.branch = branches[index]
        claimed += decisions.fit(shuffled).explained
    return claimed


def report(tables: Sequence[Table], runs: int, seed: int) -> None:
    print("| decision | observations | features | shuffles | rules claimed |")
    print("| --- " * 5 + "|")
    for table in tables:
        cells = table.decision, len(table.observations), len(table.columns), runs, claims(table, runs, seed)
        print("|", " | ".join(map(str, cells)), "|", flush=True)


def main(log: Path, runs: int = 200, seed: int = 0) -> None:
    """What was read from the screenshots comes from the cache, if the log has been mined."""
    report(api.tables(log), runs, seed)


if __name__ == "__main__":
    typer.run(main)
