"""Mines the example as other tools would have recorded it: `python -m benchmarks.log_formats`."""

import csv
import json
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

import screenmine
from benchmarks import log_samples
from benchmarks.log_samples import Rows

EXAMPLE = Path(__file__).parent.parent / "examples" / "unsubscribe"

WRITERS: dict[str, Callable[[Rows], bytes]] = {
    "own.csv": lambda rows: log_samples.table(rows).encode(),
    "papers.csv": lambda rows: log_samples.papers(rows).encode(),
    "after.csv": lambda rows: log_samples.after_the_click(rows).encode(),
    "steps.zip": lambda rows: log_samples.zipped(
        {"Recording_20260302_0845.mht": log_samples.steps_recorder(rows, EXAMPLE)}
    ),
}


def main(names: Annotated[list[str] | None, typer.Argument(help=", ".join(WRITERS))] = None) -> None:
    rows = list(csv.DictReader((EXAMPLE / "log.csv").read_text(encoding="utf-8").splitlines()))
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        shutil.copytree(EXAMPLE / "screenshots", folder / "screenshots")
        for name in names or WRITERS:
            (folder / name).write_bytes(WRITERS[name](rows))
            result = folder / f"{name}-result"
            screenmine.mine(folder / name, result)
            print(name)
            for decision in json.loads((result / "decisions.json").read_bytes())["decisions"]:
                print(f"  {decision['id']}: {len(decision['observations'])} observations")
                for rule in decision["rules"]:
                    print(f"    {rule['branch']}: {rule['text']}")


if __name__ == "__main__":
    typer.run(main)
