"""The exports, as tools that are not ours read them."""

import json
import random
from dataclasses import replace
from datetime import datetime

import pytest
from lxml import etree

from benchmarks.exports import decide, draw, read, schema_faults
from screenmine import decisions
from screenmine.features import comparisons
from screenmine.layout.labels import gist
from screenmine.layout.templates import checksum
from screenmine.report import bpmn, dmn, graph, redaction
from screenmine.report.rulebook import Rulebook
from screenmine.v1 import table_pb2 as pb
from tests import depot
from tests.report.diary import two_routines

TANGLED = ["a:again a:on b c:yes d", "a:on b c:no d", "a:on b c:back a:on b e", "e d", "a:stop"]
"""Loops, two branches to one screen, two starts, and a fork that is no decision."""


@pytest.mark.parametrize("name", ["process.bpmn", "decisions.dmn"])
def test_an_export_follows_its_schema_and_draws(result, browser, name):
    page = browser.new_page()
    assert schema_faults(result / name) == []
    assert draw(page, result / name) == []
    assert ("Seize" if name.endswith("bpmn") else "> 5000") in page.text_content("body")


def test_the_process_passes_bpmnlint(result):
    assert read("lint", result / "process.bpmn") == []


def test_so_does_a_tangled_one(tmp_path, browser):
    findings = depot.findings_of(TANGLED)
    (file := tmp_path / "process.bpmn").write_bytes(bpmn.export(findings, graph.build(findings)))
    assert schema_faults(file) + read("lint", file) + draw(browser.new_page(), file) == []


def test_so_do_several_routines_in_one_file(tmp_path, browser):
    folder, page = depot.save(two_routines(), tmp_path), browser.new_page()
    assert schema_faults(folder / "decisions.dmn") == []
    file = folder / "process.bpmn"
    assert schema_faults(file) + read("lint", file) + draw(page, file) == []
    assert "Assets" in page.text_content("body")
    assert "Reply" in page.text_content("body")


def test_camunda_is_told_how_long_to_keep_a_decisions_history(result):
    assert etree.parse(result / "decisions.dmn").xpath("//@*[local-name()='historyTimeToLive']") == ["180"]


def test_the_process_names_the_decision_whose_result_its_flows_test(result):
    process, tables = (etree.parse(result / name) for name in ("process.bpmn", "decisions.dmn"))
    [called] = process.xpath("//@*[local-name()='decisionRef']")
    assert tables.xpath("//*[local-name()='decision']/@id") == [called]
    assert f'{called} = "Seize"' in process.xpath("//*[local-name()='conditionExpression']/text()")


def test_the_only_output_of_a_table_has_no_name_or_type_of_its_own(result):
    [output] = etree.parse(result / "decisions.dmn").xpath("//*[local-name()='output']")
    assert not {"name", "typeRef"} & set(output.attrib)
    assert output.getparent().get("typeRef") == "string"


def agrees(folder, table, unseen, learner="rules"):
    """The answers of `predict`, which the DMN file that is passed on must give too."""
    decision = decisions.fit(table, learner)
    findings = redaction.redacted(replace(depot.findings_of(["a:left"], table=table), decisions=[decision]))
    book = Rulebook(findings.decisions[0].rules, findings.tables["a"])
    (file := folder / "decisions.dmn").write_bytes(dmn.export(findings, {"a": book}))
    answers = decisions.apply(decision.tree, unseen)
    assert schema_faults(file) == []
    assert decide(file, unseen) == [answer.branch or None for answer in answers]
    return answers


@pytest.mark.parametrize(
    ("seed", "learner"), [*((seed, "rules") for seed in range(6)), (6, "cart"), (7, "c45")]
)
def test_a_feel_engine_agrees_with_predict_on_unseen_cases(tmp_path, seed, learner):
    answers = agrees(tmp_path, depot.varied_table(seed), depot.varied_table(seed + 100), learner)
    assert len({answer.branch for answer in answers}) > 2


def test_it_gives_no_answer_either_for_values_that_no_case_showed_together(tmp_path):
    def table(cases):
        made = pb.Table(
            decision="a", observations=[{"row": n, "branch": one[2]} for n, one in enumerate(cases)]
        )
        for place, (name, kind) in enumerate([("fraud", "FLAG"), ("score", "NUMBER")]):
            feature = pb.Feature(id=name, kind=f"FEATURE_KIND_{kind}", subject=name, when_true=name)
            made.columns.add(
                feature=feature, values=[one[place] for one in cases], sights=[pb.SIGHT_SEEN] * len(cases)
            )
        return made

    known = [(0, 9, "Pay"), (1, 1, "Report"), (0, 1, "Hold")]
    answers = agrees(tmp_path, table(known * 20), table([*known, (1, 9, "")]))
    assert [answer.branch for answer in answers] == ["Pay", "Report", "Hold", ""]


def compared_table(kind, values, seed):
    """Two fields and their comparison, by which the operator goes."""
    chance, table = random.Random(seed), pb.Table(decision="a")
    for name in "xy":
        cells = chance.choices(values, k=60)
        feature = pb.Feature(id=name, kind=f"FEATURE_KIND_{kind}", subject=name, sources=[{"field": name}])
        column = table.columns.add(feature=feature, sights=[pb.SIGHT_SEEN] * len(cells))
        column.texts.extend(cells if kind == "TEXT" else [])
        column.values.extend([checksum(gist(cell)) for cell in cells] if kind == "TEXT" else cells)
    table.columns[1].sights[0], table.columns[1].values[0] = pb.SIGHT_UNSEEN, float("nan")
    a, b = table.columns
    feature = comparisons._feature(a.feature, b.feature, greater=kind != "TEXT", bits=0)
    table.columns.append(comparisons.compute(feature, {"x": a, "y": b}))
    for row, holds in enumerate(table.columns[2].values):
        table.observations.add(row=row, case=str(row), branch="left" if holds == 1 else "right")
    return table


@pytest.mark.parametrize(
    ("kind", "values"),
    [("NUMBER", range(90)), ("DATE", range(20_000, 20_090)), ("TEXT", ["DE 12", "de12", "FR 7", "NL 9"])],
)
def test_a_comparison_takes_its_two_values_or_its_answer(tmp_path, kind, values):
    mined, unseen = (compared_table(kind, values, seed) for seed in (0, 1))
    del mined.columns[: 2 * (kind == "TEXT")]
    answers = agrees(tmp_path, mined, unseen)
    assert {answer.branch for answer in answers} == {"left", "right", ""}
    del unseen.columns[:2]
    assert decide(tmp_path / "decisions.dmn", unseen) == [answer.branch or None for answer in answers]


def test_a_date_may_come_with_a_time_as_in_camunda_7(tmp_path):
    table = compared_table("DATE", range(20_000, 20_090), 0)
    del table.columns[1:]
    for seen, days in zip(table.observations, table.columns[0].values, strict=True):
        seen.branch = "left" if days > 20_045 else "right"
    agrees(tmp_path, table, table)
    file = tmp_path / "decisions.dmn"
    assert not etree.parse(file).xpath("//*[local-name()='inputExpression']/@typeRef")
    cases = [{"decision": "a", "inputs": {"x": {"time": f"{year}-01-01T09:30:00"}}} for year in (2020, 2030)]
    assert read("decide", file, cases) == ["right", "left"]


def test_the_event_log_opens_in_another_reader(result, mined):
    traces = read("traces", result / "log.xes")
    assert [trace["concept:name"] for trace in traces] == [case.id for case in mined.discovery.cases]
    keys = "concept:name", "lifecycle:transition", "time:timestamp"
    assert [tuple(map(event.get, keys)) for event in traces[0]["events"][1:4]] == [
        ("Queue", "complete", "2026-05-20T06:00:00.000Z"),
        ("Parcel details", "start", "2026-05-20T06:00:00.000Z"),
        ("Parcel details", "complete", "2026-05-20T06:00:03.000Z"),
    ]


def test_its_visits_take_the_time_that_the_report_gives(result):
    seconds = sum(
        datetime.fromisoformat(event["time:timestamp"]).timestamp()
        * {"start": -1, "complete": 1}[event["lifecycle:transition"]]
        for trace in read("traces", result / "log.xes")
        for event in trace["events"]
    )
    routines = json.loads((result / "summary.json").read_text())["routines"]
    assert seconds == pytest.approx(sum(routine["seconds"] for routine in routines))
    assert seconds > 0
