"""Mines a stored recording, starts its application with new records, and lets the robot work them."""

import argparse
import shutil
import signal
import sys
from importlib import import_module
from pathlib import Path

from benchmarks.operator.office import Options
from benchmarks.operator.programs import Programs
from benchmarks.score import mining
from benchmarks.trials.books import BOOKS
from benchmarks.trials.trial import Trial
from benchmarks.trials.upsets import UPSETS

TRIALS = Path(".local/trials").absolute()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.trials", description=__doc__)
    parser.add_argument("names", nargs="+", choices=BOOKS)
    parser.add_argument("--cases", type=int, default=20, help="with nothing upset")
    parser.add_argument("--upset-cases", type=int, default=4, help="under each upset")
    parser.add_argument("--upsets", nargs="*", choices=UPSETS, default=[*UPSETS])
    parser.add_argument("--mined", action="store_true", help="use the result of the trial before")
    parser.add_argument("--display", type=int, default=20, help="a free X display number")
    parser.add_argument("--port", type=int, default=8200, help="the first of ten free ports")
    args = parser.parse_args()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that the programs are ended too
    cases = {each: args.cases if each == "plain" else args.upset_cases for each in args.upsets}
    wrong = 0
    for name in args.names:
        results, scratch = TRIALS / "results", TRIALS / name
        if not args.mined:
            mining.score(Path("benchmarks/corpus", name), keep=results)
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir(parents=True)
        half = max(sum(cases.values()) // 2 + 1, 9)
        # The name seeds the records.
        options = Options(
            f"{name} trial", "", scratch / "sign-in", scratch, args.display, args.port, half, half
        )
        with Programs(scratch / "programs.log") as programs:
            trial = Trial(options, programs, BOOKS[name], results / name, cases)
            import_module(f"benchmarks.routines.{name}").record(trial)
        wrong += trial.wrong
    sys.exit(bool(wrong))


main()
