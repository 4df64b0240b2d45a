"""Each figure of the report, against one that is worked out from the truth of a corpus recording.

The log is given the true cases and screens, so that a fault here is the report's and not discovery's.
"""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path
from statistics import median

import pytest
from lxml import html

from benchmarks.score import mining, readings
from screenmine.wording import duration, percent

RECORDING = Path(__file__).parents[2] / "benchmarks/corpus/travel"
BREAK_SECONDS = 300


class Truth:
    def __init__(self):
        truth, log = readings.truth(RECORDING), readings.log(RECORDING, "log")
        times = [event.time.ToMilliseconds() / 1000 for event in log.events]
        pauses = [0, *(later - earlier for earlier, later in pairwise(times))]
        self.events = [
            true | {"seconds": pause * (pause < BREAK_SECONDS), "app": event.app}
            for true, event, pause in zip(truth["events"], log.events, pauses, strict=True)
        ]
        self.cases = defaultdict(list)
        for event in (each for each in self.events if each["case"]):
            self.cases[str(event["case"])].append(event)
        self.seconds = {case: sum(each["seconds"] for each in own) for case, own in self.cases.items()}
        self.taken = truth["decisions"]["verdict"]["taken"]
        self.branches = Counter(each["branch"] for each in self.taken.values())
        self.slips = [case for case, each in self.taken.items() if each["mistake"]]


@pytest.fixture(scope="module")
def truth():
    return Truth()


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    mining.score(RECORDING, given=True, keep=(folder := tmp_path_factory.mktemp("results")))
    return html.fromstring((folder / "travel/private/report.html").read_text("utf-8"))


def texts(element, path):
    return [" ".join(" ".join(each.itertext()).split()) for each in element.xpath(path)]


def table(page, name):
    return [texts(row, "*") for row in page.xpath(f"//table[@class='{name}']/tbody/tr")]


def test_the_headline(page, truth):
    cases, total = len(truth.cases), sum(truth.seconds.values())
    figures = texts(page, "//dl[@class='figures']//dd")
    assert figures[:5] == [
        str(cases),
        f"in {len(truth.branches)} variants",
        duration(median(truth.seconds.values())),
        f"the median; {duration(total)} in all",
        "1 of 1",
    ]
    # Cross-validation may cost a case or two at a threshold, but never wins a slip back.
    assert figures[6] in [percent((cases - len(truth.slips) - lost) / cases) for lost in range(3)]
    assert texts(page, "//*[@id='savings']//tbody//td")[1:3] == [duration(total / cases), figures[6]]


def test_the_usual_way(page, truth):
    """A case that is left and taken up again passes its screens twice, and goes the same way."""
    ways = Counter(
        tuple(dict.fromkeys(each["activity"] for each in own if not each.get("detour")))
        for own in truth.cases.values()
    )
    [(way, count)] = ways.most_common(1)
    assert texts(page, "//*[@id='answer']/ol/li") == list(way)
    share = (
        "all whole cases" if count == ways.total() else f"{percent(count / ways.total())} of the whole cases"
    )
    assert f"{share} go this way" in texts(page, "//*[@id='answer']/p[@class='lead']")[0]


def test_a_branch_has_one_count_in_the_map_the_chapter_the_matrix_and_the_variants(page, truth):
    def counts(path):
        return {name: int(count) for name, count in re.findall(r"(\w+) (\d+)×", " ".join(texts(page, path)))}

    assert counts("//p[@class='flow']") == truth.branches
    assert counts("//*[@id='decision-1']/p[@class='legend']") == truth.branches
    assert {name: sum(map(int, cells[:-2])) for name, *cells in table(page, "matrix")} == truth.branches
    assert {row[1].split()[0]: int(row[2].split()[0]) for row in table(page, "variants")} == truth.branches


def test_the_rules_count_every_case_and_the_exceptions_are_the_slips(page, truth):
    kept = Counter()
    for *_, branch, support, _ in table(page, "decision-table"):
        kept[branch] += int(support)
    assert kept == Counter(each["branch"] for each in truth.taken.values() if not each["mistake"])
    assert [row[0] for row in table(page, "exceptions")] == truth.slips


def test_each_variant_has_its_own_time(page, truth):
    for _, path, _, time, _ in table(page, "variants"):
        cases = (case for case, each in truth.taken.items() if each["branch"] == path.split()[0])
        assert time == duration(median(truth.seconds[case] for case in cases))


def test_the_time_by_application_and_what_is_set_aside(page, truth):
    seconds = Counter()
    for event in (each for each in truth.events if each["case"]):
        seconds[f"In {event['app']}"] += event["seconds"]
    spent = {title: time for title, time, _ in table(page, "times") if title.startswith("In ")}
    assert spent == {title: duration(time) for title, time in {**seconds, "In all": seconds.total()}.items()}
    aside = sum(not each["case"] for each in truth.events)
    assert f"{aside} events set aside" in texts(page, "//*[@id='about']")[0]
