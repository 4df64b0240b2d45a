"""Records a routine: `python -m benchmarks.routines NAME FOLDER`.

Needs the training environment: its dependency group, Chromium, its fonts and its style sheets.
"""

import argparse
from importlib import import_module
from pathlib import Path

from benchmarks.routines.recording import Plan

ROUTINES = (
    "helpdesk warehouse expenses terminal loans returns warranty scans orders deliveries "
    "triage discounts mailroom payees hiring"
)

parser = argparse.ArgumentParser(prog="python -m benchmarks.routines", description=__doc__)
parser.add_argument("name", choices=ROUTINES.split())
parser.add_argument("folder", type=Path, help="a new folder for the logs, screenshots and truth.json")
parser.add_argument("--cases", type=int, default=50, help="cases in log.csv")
parser.add_argument("--fresh", type=int, default=20, help="further cases, cut off where the decision is due")
parser.add_argument("--seed", type=int, default=1)
args = parser.parse_args()
if args.folder.exists():
    parser.error(f"{args.folder} already exists")
import_module(f"benchmarks.routines.{args.name}").record(Plan(args.folder, args.cases, args.fresh, args.seed))
