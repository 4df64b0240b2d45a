"""Building the images takes minutes, so a library that one of them lacks is found from the source."""

import re
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import grimp
import pytest

ROOT = Path(__file__).parents[2]
STAGES = ["detection", "classification", "ocr", "discovery", "features", "decisions", "report"]
BORROWED = {
    "gateway": STAGES[:-1],
    "ocr": ["gateway", *STAGES[:-1]],
    "decisions": ["features"],
    "report": ["ocr"],
}
"""What a service imports besides its own package. It never learns a rule or loads PaddleOCR for these."""
NOT_BORROWED = {"scikit-learn", "scipy", "paddleocr", "huggingface-hub", "pyyaml"}
SPARED = {"ocr": {"opencv-python-headless"}, "decisions": {"babel"}, "gateway": {"pyyaml"}}
"""PaddleOCR brings its own OpenCV, a decision's table reads no date, and YAML is for PaddleOCR's settings."""


@pytest.fixture(scope="module")
def imported():
    """Gives the project's dependencies that a package imports, itself or through the data types."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    declared = {re.match(r"[\w-]+", each)[0] for each in project["dependencies"] + extras["services"]}
    graph = grimp.build_graph("screenmine", include_external_packages=True, cache_dir=None)
    for host in "screenmine.runtime", "screenmine.cluster", "screenmine.logs", "screenmine.api":
        for module in graph.find_descendants(host) | {host}:
            graph.remove_module(module)
    providers = packages_distributions()

    def find(package):
        modules = graph.find_upstream_modules(f"screenmine.{package}", as_package=True)
        return {name.lower() for module in modules for name in providers.get(module, [])} & declared

    return find


def installed(target):
    text = (ROOT / "docker/Dockerfile").read_text().replace("\\\n", "")
    base, body = re.search(rf"^FROM (\S+) AS {target}\n(.*?)\n\n", text, re.M | re.S).groups()
    names = re.findall(r"[\w-]+", " ".join(re.findall(r"/build/install (.*)", body)))
    return {*names} if base == "python" else {*names} | installed(base)


@pytest.mark.parametrize("service", ["gateway", *STAGES])
def test_an_image_has_every_library_that_its_service_imports(imported, service):
    borrowed = {name for package in BORROWED.get(service, []) for name in imported(package)}
    needed = imported(service) | (borrowed - NOT_BORROWED)
    assert "protobuf" in needed
    assert needed - installed(service) <= SPARED.get(service, set())
