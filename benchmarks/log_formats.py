"""Mines a recording as other tools would have written it: `python -m benchmarks.log_formats [LOG]`.

Each format must give the rules that the product's own layout gives.
"""

import csv
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

import screenmine
from benchmarks import log_samples
from screenmine import logs

EXAMPLE = Path(__file__).parent.parent / "examples" / "unsubscribe" / "log.csv"


def written(rows: log_samples.Rows, folder: Path) -> Iterator[tuple[str, bytes]]:
    yield "own.csv", log_samples.table(rows).encode()
    yield "papers.csv", log_samples.papers(rows).encode()
    yield "after-the-click.csv", log_samples.after_the_click(rows).encode()
    archive = log_samples.steps_recorder(rows, folder)
    yield "steps-recorder.zip", log_samples.zipped({"Recording_20260302_0845.mht": archive})


def main(
    log: Annotated[Path, typer.Argument(help="A log in the product's own layout.")] = EXAMPLE,
    events: Annotated[int | None, typer.Option(help="Take only so many, from the start.")] = None,
) -> None:
    rows = list(csv.DictReader(log.read_text(encoding="utf-8").splitlines()))[:events]
    found = []
    with tempfile.TemporaryDirectory() as scratch:
        for name, content in written(rows, log.parent):
            (path := Path(scratch, name)).write_bytes(content)
            result = screenmine.mine(path, log_options=logs.Options(screenshots=log.parent.resolve()))
            rules = [rule for decision in result.decisions for rule in decision.rules]
            found.append(sorted(f"{rule.branch}, if {rule.text} ({rule.support})" for rule in rules))
            verdict = "the same rules" if found[-1] == found[0] else "OTHER RULES"
            print(f"{name}: {result.summary.cases} cases, {verdict}", *found[-1], sep="\n  ", flush=True)
    raise typer.Exit(not found[0] or any(rules != found[0] for rules in found))


if __name__ == "__main__":
    typer.run(main)
