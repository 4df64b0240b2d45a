"""Prints a table of seconds for each size of input. The input is simulated once, and kept in `folder`."""

import math
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks.bench import command_line, library, services
from benchmarks.bench.workload import Workload
from screenmine import simulation

INTERFACES = {"command": command_line.measure, "python": library.measure, "grpc": services.measure}
SEED = 2024


def main(
    screenshots: Annotated[list[int] | None, typer.Option(help="By default 100, 1,000 and 10,000.")] = None,
    interface: Annotated[list[str] | None, typer.Option(help=f"Of {', '.join(INTERFACES)}.")] = None,
    scenario: str = "unsubscribe",
    folder: Path = Path(".local/bench"),
) -> None:
    sizes, interfaces = screenshots or [100, 1_000, 10_000], interface or list(INTERFACES)
    recording = folder / Path(scenario).stem
    if not recording.exists():
        played = simulation.load(scenario)
        shortest = len(played.steps) + min(len(variant.steps) for variant in played.variants.values())
        simulation.write(played, recording, math.ceil(max(sizes) / shortest), seed=SEED)
    for size in sizes:
        table: dict[str, dict[str, float]] = defaultdict(dict)
        for name in interfaces:
            with TemporaryDirectory() as scratch:
                for feature, figure in INTERFACES[name](Workload.of(recording, size, Path(scratch))):
                    table[feature][name] = figure
        print(f"\n| {size:,} screenshots, seconds | {' | '.join(interfaces)} |")
        print("| --- " * (1 + len(interfaces)) + "|")
        for feature, figures in table.items():
            cells = (f"{figures[name]:.3g}" if name in figures else "" for name in interfaces)
            print(f"| {feature} | {' | '.join(cells)} |", flush=True)


typer.run(main)
