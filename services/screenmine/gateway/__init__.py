"""The public gRPC API, and the scheduler that keeps jobs moving. Needs the `services` extra."""

from screenmine.cluster import process
from screenmine.cluster.context import Context
from screenmine.cluster.gate import Service
from screenmine.gateway.jobs import Jobs
from screenmine.gateway.recordings import Recordings
from screenmine.gateway.robots import Robots
from screenmine.gateway.routines import Routines
from screenmine.gateway.scheduler import Scheduler
from screenmine.gateway.tokens import TenantTokens
from screenmine.v1 import mining_service_pb2, routine_service_pb2, token_service_pb2
from screenmine.v1.token_service_pb2 import SCOPE_ADMIN, SCOPE_PREDICT


def serve(context: Context) -> None:
    services = [
        Service(
            mining_service_pb2.DESCRIPTOR.services_by_name["MiningService"],
            [Recordings(context), Jobs(context)],
        ),
        Service(
            routine_service_pb2.DESCRIPTOR.services_by_name["RoutineService"],
            [Routines(), Robots(context)],
            scopes={"Predict": SCOPE_PREDICT, "ParseScreenshot": SCOPE_PREDICT},
        ),
        Service(
            token_service_pb2.DESCRIPTOR.services_by_name["TokenService"],
            [TenantTokens(context)],
            SCOPE_ADMIN,
        ),
    ]
    process.serve("gateway", context, services, Scheduler(context).run)
