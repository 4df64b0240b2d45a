"""Counts what robots are told. When an application changes, answers turn into reasons for none."""

from collections.abc import Iterable

from screenmine.cluster.catalog import Tenant
from screenmine.cluster.telemetry import ANSWERS, MOVES
from screenmine.gateway.revisions import Asked
from screenmine.v1.decision_pb2 import REASON_UNSPECIFIED, Reason
from screenmine.v1.robot_pb2 import Move, StopReason
from screenmine.v1.routine_pb2 import Prediction

OUTCOMES = {number: name.removeprefix("REASON_").lower() for name, number in Reason.items()}
OUTCOMES[REASON_UNSPECIFIED] = "answered"


def count(tenant: Tenant, asked: Asked, predictions: Iterable[Prediction]) -> None:
    # Every outcome starts at zero, since Prometheus sees no increase in a series that appears at one.
    counters = {
        reason: ANSWERS.labels(tenant.name, asked.name, asked.revision, outcome)
        for reason, outcome in OUTCOMES.items()
    }
    for prediction in predictions:
        counters[prediction.reason].inc()


def count_move(tenant: Tenant, asked: Asked, move: Move) -> None:
    stop = StopReason.Name(move.stop.reason).removeprefix("STOP_REASON_").lower()
    outcome = stop if move.HasField("stop") else move.WhichOneof("outcome")
    MOVES.labels(tenant.name, asked.name, asked.revision, outcome).inc()
