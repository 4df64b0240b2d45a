import pytest

from tests import orders


@pytest.fixture(scope="session")
def mined(tmp_path_factory):
    """A folder with a recording, its result and its cache, and what `mine` printed."""
    folder = tmp_path_factory.mktemp("mined")
    log = orders.record(folder / "recording")
    done = orders.screenmine("mine", log, "-o", folder / "result", cache_dir=folder / "cache", workers=1)
    assert done.returncode == 0, done.stderr
    return folder, done
