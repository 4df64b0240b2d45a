import os

import pytest

from deploy.machine import LOCAL
from tests import orders
from tests.deploy.containers import Network
from tests.deploy.kubernetes import ApiServer


@pytest.fixture(autouse=True, scope="session")
def _tools():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", str(LOCAL / "deploy/bin"), prepend=os.pathsep)
        yield


@pytest.fixture(scope="session")
def recording(tmp_path_factory):
    """The folder of a tiny log.csv, and of new/log.csv with a case to predict."""
    folder = orders.record(tmp_path_factory.mktemp("recording") / "orders").parent
    orders.record_new(folder / "new", ["Blocked"])
    return folder


@pytest.fixture(scope="session")
def api(tmp_path_factory):
    server = ApiServer(tmp_path_factory.mktemp("kubernetes"))
    try:
        server.start()
        yield server
    finally:
        server.stop()


@pytest.fixture
def network(tmp_path):
    with Network(tmp_path / "network") as network:
        yield network
