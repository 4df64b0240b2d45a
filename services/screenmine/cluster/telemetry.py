"""Metrics and JSON logs. Neither holds text from a screen or a log."""

import json
import logging
import traceback
from datetime import UTC, datetime

from prometheus_client import Counter, Gauge, Histogram, start_http_server

from screenmine.cluster.settings import ServiceSettings
from screenmine.cluster.transport import check_plaintext

TASKS = Counter("screenmine_tasks", "Tasks taken from the queue.", ["kind", "outcome"])
TASK_SECONDS = Histogram("screenmine_task_seconds", "The time that a task takes.", ["kind"])
CALLS = Counter("screenmine_calls", "gRPC calls.", ["method", "code"])
CALL_SECONDS = Histogram("screenmine_call_seconds", "The time that a gRPC call takes.", ["method"])
ANSWERS = Counter(
    "screenmine_answers",
    "Predictions for robots: answered, or the reason for no answer.",
    ["tenant", "routine", "revision", "outcome"],
)
MOVES = Counter(
    "screenmine_moves",
    "Next actions for robots: an action, done, or the reason to stop.",
    ["tenant", "routine", "revision", "outcome"],
)
OUTAGES = Counter("screenmine_outages", "Attempts that found NATS, the store or Triton away.")
RUNNING_JOBS = Gauge("screenmine_running_jobs", "Jobs that are not over, as the gateway last counted.")
QUEUED_TASKS = Gauge(
    "screenmine_queued_tasks", "Tasks that wait for a worker, as the gateway last counted.", ["queue"]
)


def start(service: str, settings: ServiceSettings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonFormatter(service))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("screenmine").setLevel(logging.INFO)
    logging.getLogger("urllib3").setLevel(logging.ERROR)
    if settings.metrics_listen:
        if not settings.tls_cert:
            check_plaintext(settings.metrics_listen, settings.allow_plaintext)
        host, _, port = settings.metrics_listen.rpartition(":")
        cert, key = (str(path) if path else None for path in (settings.tls_cert, settings.tls_key))
        start_http_server(int(port), host.strip("[]"), certfile=cert, keyfile=key)


class _JsonFormatter(logging.Formatter):
    def __init__(self, service: str) -> None:
        super().__init__()
        self._service = service

    def format(self, record: logging.LogRecord) -> str:
        entry: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "service": self._service,
            "message": record.getMessage(),
        }
        entry |= {key: getattr(record, key) for key in ("tenant", "job") if hasattr(record, key)}
        if record.exc_info and (error := record.exc_info[1]):
            # An exception's own message may quote what it choked on.
            frames = traceback.extract_tb(error.__traceback__)
            entry |= {
                "error": type(error).__name__,
                "stack": [f"{each.filename}:{each.lineno}" for each in frames],
            }
        return json.dumps(entry)
