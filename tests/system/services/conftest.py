from uuid import uuid4

import pytest

import screenmine
from deploy.machine import Machine
from screenmine import logs
from screenmine.client import Client
from screenmine.cluster.bus import Bus
from screenmine.cluster.settings import ServiceSettings
from screenmine.runtime.local import LocalHost
from screenmine.runtime.settings import Settings
from tests import orders

HASTY = {"silence_seconds": "2", "sweep_seconds": "0.5"}


@pytest.fixture(scope="session")
def log(tmp_path_factory):
    return orders.record(tmp_path_factory.mktemp("recording"))


@pytest.fixture(scope="session")
def recording(log):
    return logs.read([log])


@pytest.fixture(scope="session")
def local_result(log):
    result = screenmine.mine(log, host=LocalHost(Settings(workers=1)))
    assert result.decisions[0].explained
    return result


@pytest.fixture(scope="module")
def machines(tmp_path_factory):
    """Makes machines, and stops them after the module's last test."""
    made = []

    def make(nats_nodes=1, **settings):
        made.append(Machine(tmp_path_factory.mktemp("machine"), HASTY | settings, nats_nodes))
        return made[-1]

    yield make
    for machine in made:
        machine.down()


@pytest.fixture(scope="module")
def bus(machine):
    bus = Bus(ServiceSettings(**machine.settings))
    bus.connect()
    yield bus
    bus.close()


@pytest.fixture
def tenant():
    return f"tenant-{uuid4().hex}"


@pytest.fixture
def client(machine, tenant):
    """An administrator of a tenant that no other test has."""
    with Client(machine.address("gateway"), machine.token(tenant)) as client:
        yield client
