"""The life of one service's process."""

import logging
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress

from screenmine.cluster import rpc, stages, telemetry
from screenmine.cluster.context import Context
from screenmine.cluster.errors import OutageError
from screenmine.cluster.gate import Service
from screenmine.cluster.worker import Worker

log = logging.getLogger(__name__)


def serve_stage(name: str, context: Context) -> None:
    serve(name, context, [stages.service(name, context)], Worker(context, name).run)


def serve(name: str, context: Context, services: Sequence[Service], work: Callable[[], None]) -> None:
    """Answer calls and do `work` until SIGTERM or SIGINT, then finish what is in hand."""
    rpc.check_listener(context)
    telemetry.start(name, context.settings)
    # A container's first process ignores a signal that it has no handler for, and NATS may be long in coming.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    context.bus.connect(on_closed=context.stopping.set)
    for number in (signal.SIGTERM, signal.SIGINT):
        # From another thread, since this one may be holding the event's lock when the signal comes.
        signal.signal(number, lambda *_: threading.Thread(target=context.stopping.set).start())
    # An outage gets this far only when the service is stopping anyway.
    with suppress(OutageError):
        context.patiently(context.bucket.create)
        with rpc.serving(context, services):
            log.info("serving on %s", context.settings.listen)
            work()
    context.bus.close()
    log.info("stopped")
