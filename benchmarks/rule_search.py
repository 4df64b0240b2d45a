"""How often a learner finds exactly the planted drivers: `python -m benchmarks.rule_search`."""

import time

import typer

from benchmarks.planted import SHAPES
from screenmine import decisions


def main(tables: int = 40, others: int = 600, learner: str = "rules", cases: int = 0, seed: int = 0) -> None:
    """Each shape is tried at its own number of cases, unless one is given for all."""
    print("| rule | cases | exact | a driver missed | a false driver | unexplained | CPU s a fit |")
    print("| --- " * 7 + "|")
    for name, shape in SHAPES.items():
        tally = dict.fromkeys(["exact", "missed", "false", "unexplained"], 0)
        seconds = 0.0
        for number in range(seed, seed + tables):
            table, drivers = shape.plant(number, cases or shape.cases, others)
            start = time.process_time()
            found = {feature.id for feature in decisions.fit(table, learner).tree.features}
            seconds += time.process_time() - start
            wrong = "false" if found - drivers else "missed" if found else "unexplained"
            tally["exact" if found == drivers else wrong] += 1
        shares = " | ".join(f"{count / tables:.0%}" for count in tally.values())
        print(f"| {name} | {cases or shape.cases} | {shares} | {seconds / tables:.2f} |", flush=True)


if __name__ == "__main__":
    typer.run(main)
