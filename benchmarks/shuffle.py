"""How often a rule is claimed once a log's branches are shuffled: `python -m benchmarks.shuffle LOG...`."""

from pathlib import Path

import numpy as np
import typer

from benchmarks.score import mining, readings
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


def main(logs: list[Path], runs: int = 200, seed: int = 0) -> None:
    """Each is a log, or a recording of the corpus, such as benchmarks/corpus/travel."""
    print("| log | decision | observations | features | shuffles | rules claimed |")
    print("| --- " * 6 + "|")
    for log in logs:
        for table in mining.tables(log) if (log / readings.STORED_TRUTH).exists() else api.tables(log):
            sizes = len(table.observations), len(table.columns), runs, claims(table, runs, seed)
            print("|", " | ".join(map(str, (log.name, table.decision, *sizes))), "|", flush=True)


if __name__ == "__main__":
    typer.run(main)
