"""The robot on a real X desktop, in a real application whose routine is mined from the corpus."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.operator.office import Office, Options
from benchmarks.operator.programs import Programs
from benchmarks.routines import absences
from benchmarks.score import mining
from benchmarks.trials.books import BOOKS

BIN, BOOK = Path(sys.executable).parent, BOOKS["absences"]


class Session(Office):
    """Stands where the scripted operator would, once the application is up."""

    def plan(self, *arguments, **more):
        self.records = super().plan(*arguments, **more)
        return self.records

    def work(self, driver, *_, **__):
        result, journal = self.scratch / "absences", self.scratch / "journal.jsonl"
        run, self.before = (
            [BIN / "screenmine", "run", result, "--journal", journal],
            BOOK.read(None, self.scratch),
        )

        shown = subprocess.run([*run, "--patience", "2"], capture_output=True, text=True)
        assert "Pick the record's row: would click" in shown.stdout, shown.stderr
        assert (self.worked(), journal.exists()) == (0, False)

        acted = subprocess.run([*run, "--act", "--cases", "2"], capture_output=True, text=True)
        assert (acted.returncode, self.worked()) == (0, 2), acted.stdout + acted.stderr

        variables = [f"--variable={each}" for each in ("ACT:True", "CASES:1", f"JOURNAL:{journal}")]
        task = [BIN / "robot", *variables, "--outputdir", self.scratch, result / "task.robot"]
        tasked = subprocess.run(task, capture_output=True, text=True)
        assert (tasked.returncode, self.worked()) == (0, 3), tasked.stdout + tasked.stderr
        assert [json.loads(line)["event"] for line in journal.read_text().splitlines()].count("done") == 3

        # On another tab it waits for its screen, and the person takes the desktop back.
        driver.display.key("Ctrl+2")
        for take_back, cause in (
            (lambda: driver.display.key("x"), "key"),
            (lambda: driver.display.move((9, 300)), "mouse"),
        ):
            with subprocess.Popen(
                [*run, "--act"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
            ) as robot:
                assert robot.stderr.readline().startswith("Waiting for")
                assert tuple(driver.display.still()[1, driver.display.width // 2, :3]) == (0x18, 0x18, 0xC0)
                take_back()
                assert f"Stopped, since {'a' if cause == 'key' else 'the'} {cause}" in robot.stdout.read()
            assert robot.returncode == 3

    def worked(self):
        """How many records have changed. Each must have changed as the rule says."""
        now = BOOK.read(None, self.scratch)
        changed = [each for each in self.records if now[each["id"]] != self.before[each["id"]]]
        assert all(now[each["id"]] == self.before[each["id"]] | BOOK.gains(each) for each in changed)
        return len(changed)


@pytest.mark.timeout(600)
def test_the_robot_shows_acts_runs_as_a_task_and_gives_way(tmp_path, monkeypatch):
    monkeypatch.setenv("DISPLAY", "")
    monkeypatch.delenv("XDG_SESSION_TYPE", raising=False)
    mining.score(Path("benchmarks/corpus/absences"), keep=tmp_path)
    display = next(number for number in range(59, 50, -1) if not Path(f"/tmp/.X{number}-lock").exists())
    options = Options("absences trial", "", tmp_path / "recording", tmp_path, display, 8590, 9, 9)
    with Programs(tmp_path / "programs.log") as programs:
        absences.record(Session(options, programs))
