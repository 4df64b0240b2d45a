"""The life of one service's process."""

import logging
import signal
import sys
import threading
from collections.abc import Callable

from screenmine.cluster import rpc, stages, telemetry
from screenmine.cluster.context import Context
from screenmine.cluster.errors import OutageError, UntrustedError
from screenmine.cluster.worker import Worker

log = logging.getLogger(__name__)


def serve_stage(name: str, context: Context) -> None:
    serve(name, context, stages.services(name, context), Worker(context, name).run)


def serve(name: str, context: Context, services: rpc.Services, work: Callable[[], None]) -> None:
    """Answer calls and do `work` until SIGTERM or SIGINT, then finish what is in hand."""
    rpc.check_listener(context)
    telemetry.start(name, context.settings)
    # A container's first process ignores a signal that it has no handler for, and NATS may be long in coming.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    context.bus.connect(on_closed=context.stopping.set)
    for number in (signal.SIGTERM, signal.SIGINT):
        # From another thread, since this one may be holding the event's lock when the signal comes.
        signal.signal(number, lambda *_: threading.Thread(target=context.stopping.set).start())
    try:
        context.patiently(context.bucket.create, unless=(UntrustedError,))
        with rpc.serving(context, services):
            log.info("serving on %s", context.settings.listen)
            work()
    except OutageError:
        if not context.stopping.is_set():
            raise
    context.bus.close()
    log.info("stopped")
