"""Corrections and `--show-data`, through the command line and the real models."""

import json

from tests import orders


def test_corrections_are_applied_and_one_that_no_longer_matches_is_reported(tmp_path):
    log, result, file = orders.record(tmp_path / "recording"), tmp_path / "result", tmp_path / "c.yaml"
    assert orders.screenmine("mine", log, "-o", result, workers=1).returncode == 0
    [decision] = json.loads((result / "decisions.json").read_text())["decisions"]
    branch = decision["rules"][0]["branch"]
    file.write_text(f"ignore: [Lunch]\ndecisions:\n  {decision['id']}:\n    rename: {{{branch}: '007'}}\n")

    done = orders.screenmine("mine", log, "-o", result, "--corrections", file, "--show-data", workers=1)
    [decision] = json.loads((result / "decisions.json").read_text())["decisions"]
    assert "007" in [rule["branch"] for rule in decision["rules"]]
    assert "no activity is called 'Lunch'" in " ".join((done.stdout + done.stderr).split())
    assert "This report shows personal data" in (result / "report.html").read_text("utf-8")


def test_a_faulty_corrections_file_stops_the_command(tmp_path):
    (file := tmp_path / "c.yaml").write_text("start: A\nrenam: {A: B}\n")
    done = orders.screenmine(
        "mine", orders.record(tmp_path, 2), "-o", tmp_path / "out", "--corrections", file
    )
    assert done.returncode == 2
    assert "line 2: renam: there is no such correction" in " ".join(done.stderr.split())
