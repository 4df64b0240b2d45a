"""What every service has at hand."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Self, TypeVar

from screenmine.cluster.bucket import Bucket
from screenmine.cluster.bus import Bus
from screenmine.cluster.errors import OutageError
from screenmine.cluster.settings import ServiceSettings
from screenmine.cluster.telemetry import OUTAGES
from screenmine.runtime.inference import Networks, onnx_network

RETRY_SECONDS = 1

T = TypeVar("T")
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Context:
    settings: ServiceSettings
    bucket: Bucket
    bus: Bus
    networks: Networks
    stopping: threading.Event = field(default_factory=threading.Event)

    @classmethod
    def of(cls, settings: ServiceSettings) -> Self:
        networks: Networks = onnx_network
        if settings.triton_url:
            from screenmine.cluster.triton import Triton

            networks = Triton(settings.triton_url, settings)
        return cls(settings, Bucket.connect(settings), Bus(settings), networks)

    def patiently(self, attempt: Callable[[], T]) -> T:
        """Tries until the servers are back. It gives up only when this service is told to stop."""
        while True:
            try:
                return attempt()
            except OutageError as error:
                note_outage(error)
                if self.stopping.wait(RETRY_SECONDS):
                    raise


def note_outage(error: OutageError) -> None:
    OUTAGES.inc()
    log.warning("%s", error)
