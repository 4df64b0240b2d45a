import pytest

from benchmarks.exports import chromium
from tests import depot


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def mined():
    return depot.mine(depot.record(slips=[9]))


@pytest.fixture(scope="package")
def result(mined, tmp_path_factory):
    recording = tmp_path_factory.mktemp("my recording #1")
    for name in "0.png", "1.png":
        depot.draw(mined.desk.screens[name]).save(recording / name)
    return depot.save(mined.render(screenshots_url=recording.as_uri()), tmp_path_factory.mktemp("result"))
