"""The commands in the docs exist, and those that need no more than this machine work."""

import re
import shlex
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from screenmine.cli import _application
from tests import orders

ROOT = Path(__file__).parents[2]
PAGES = ["README.md", *sorted(str(page.relative_to(ROOT)) for page in ROOT.glob("docs/**/*.md"))]
OF_OTHER_TOOLS = re.compile("deploy|training|benchmarks|corpus|models/")
"""These pages name the flags of other programs too."""
LOCAL_PAGES = [page for page in PAGES if not OF_OTHER_TOOLS.search(page) and "services" not in page]

BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"(?:^|bin/|\$\()(?: *[A-Z_]+=\S+)* *screenmine( [^#)|\n]*)", re.MULTILINE)
FLAG = re.compile(r"(?<![\w-])--?[a-z][\w-]*")
APPLICATION = _application([])
PROGRAM = typer.main.get_command(APPLICATION)


def flags_of(command):
    return {
        "--help",
        *(flag for parameter in command.params for flag in parameter.opts + parameter.secondary_opts),
    }


@pytest.mark.parametrize("page", PAGES)
def test_every_command_and_flag_that_is_named_exists(page):
    text = (ROOT / page).read_text("utf-8")
    spans = re.findall("`([^`]+)`", BLOCK.sub("", text))
    code = "\n".join([*spans, *(block for language, block in BLOCK.findall(text) if language == "sh")])
    for line in COMMAND.findall(code):
        command, words = PROGRAM, line.split()
        while words and not words[0].startswith("-") and hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        assert set(FLAG.findall(line)) <= flags_of(command), line
    if not OF_OTHER_TOOLS.search(page):
        named = {flag for span in spans if span.startswith("-") for flag in FLAG.findall(span)}
        assert named <= set().union(*map(flags_of, PROGRAM.commands.values()))
    targets = "".join(path.read_text() for path in (ROOT / "Makefile", *ROOT.glob("*/targets.mk")))
    for target in re.findall(r"^make ([a-z-]+)(?!\S)", code, re.MULTILINE):
        assert re.search(rf"^([\w-]+ )*{target}\b.*:", targets, re.MULTILINE), target
    for module in re.findall(r"-m ((?:benchmarks|training|deploy)[\w.]*)", code):
        path = ROOT / module.replace(".", "/")
        assert path.with_suffix(".py").exists() or (path / "__main__.py").exists(), module


@pytest.mark.parametrize("page", LOCAL_PAGES)
def test_the_examples_run(page, tmp_path, monkeypatch):
    """A YAML block that starts with a name is that file. A tiny recording stands in for the reader's own."""
    blocks = BLOCK.findall((ROOT / page).read_text("utf-8"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SCREENMINE_WORKERS", "1")
    Path("examples").symlink_to(ROOT / "examples")
    for language, block in blocks:
        if language == "yaml" and (named := re.match(r"# (\S+)\n", block)):
            Path(named[1]).write_text(block, "utf-8")
    for language, block in blocks:
        if language == "python":
            exec(block, {})
        for line in filter(COMMAND.match, block.splitlines() if language == "sh" else []):
            run(shlex.split(line, comments=True))


def run(words):
    start = words.index("screenmine")
    environment, arguments = dict(word.split("=") for word in words[:start]), words[start + 1 :]
    if arguments[0] == "record":
        orders.record(Path(arguments[1]))
        return
    if "log.csv" in arguments:
        orders.record(Path())
    if "new-cases.csv" in arguments:
        orders.record_new(Path(), ["Valid"]).rename("new-cases.csv")
    done = CliRunner().invoke(APPLICATION, arguments, env=environment, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    assert not re.search("no longer matches|No decision was found|no answer:", done.output)
