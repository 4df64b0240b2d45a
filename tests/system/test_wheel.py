"""The product as a user gets it: built from its source archive, and run outside the checkout."""

import json
import os
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "unsubscribe"


def build(target, source, out):
    command = [sys.executable, "-m", "hatchling", "build", "--target", target, "--directory", out]
    subprocess.run(command, cwd=source, check=True, capture_output=True)
    (archive,) = out.iterdir()
    return archive


def test_the_wheel_mines_the_example_and_predicts_new_cases(tmp_path):
    with tarfile.open(build("sdist", ROOT, tmp_path / "sdist")) as archive:
        archive.extractall(tmp_path / "source", filter="data")
    (source,) = (tmp_path / "source").iterdir()
    with zipfile.ZipFile(build("wheel", source, tmp_path / "wheel")) as wheel:
        wheel.extractall(tmp_path / "site")
        assert not [name for name in wheel.namelist() if name.endswith(".webp")]

    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        return subprocess.check_output([sys.executable, *arguments], cwd=tmp_path, env=environment, text=True)

    assert python("-c", "import screenmine; print(screenmine.__file__)").startswith(str(tmp_path))
    assert "'Lock-in period active' is checked" in python("-m", "screenmine", "mine", EXAMPLE / "log.csv")
    (decision,) = json.loads((tmp_path / "result/decisions.json").read_text())["decisions"]
    taken = [observation["branch"] for observation in decision["observations"]]
    answers = json.loads(python("-m", "screenmine", "predict", "result", EXAMPLE / "new-cases.csv", "--json"))
    # The new cases are like the second, the eighth, the third and the first of those that were mined.
    assert [answer["branch"] for answer in answers] == [taken[1], taken[7], taken[2], taken[0]]
    assert len({answer["branch"] for answer in answers}) == 4
