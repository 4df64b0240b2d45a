from types import SimpleNamespace

import pytest

from screenmine.cluster.settings import ServiceSettings
from screenmine.gateway.robots import Robots
from screenmine.runtime.inference import onnx_network
from screenmine.v1.routine_service_pb2 import ParseScreenshotRequest
from tests.detection.drawing import VALUES, desktop, encoded, form


class Gateway:
    def __init__(self):
        self.robots = Robots(
            SimpleNamespace(networks=self.network, settings=ServiceSettings.model_construct())
        )

    def network(self, model):
        def run(batch):
            self.classified += len(batch) * (model == "classifier")
            return onnx_network(model)(batch)

        return run

    def parse(self, window, tenant="acme"):
        self.classified = 0
        request = ParseScreenshotRequest(content=encoded(desktop(window)))
        return self.robots.ParseScreenshot(request, SimpleNamespace(tenant=SimpleNamespace(name=tenant)))


@pytest.fixture
def gateway():
    gateway = Gateway()
    gateway.parse(form()[0])
    return gateway


def test_a_later_call_reads_only_what_is_new_and_gives_the_same_as_a_first(gateway):
    window, *_ = form(("Alan Turing", *VALUES[1:]), ticked=True)
    first = Gateway()
    assert gateway.parse(window) == first.parse(window)
    assert 0 < gateway.classified < first.classified / 2


def test_a_tenant_gains_nothing_from_the_calls_of_another(gateway):
    cold = gateway.classified
    gateway.parse(form()[0], tenant="other")
    assert gateway.classified == cold
