"""The public gRPC API, and the scheduler that keeps jobs moving. Needs the `services` extra."""

from functools import partial

from screenmine.cluster import process
from screenmine.cluster.context import Context
from screenmine.cluster.rpc import Services
from screenmine.gateway.jobs import Jobs
from screenmine.gateway.recordings import Recordings
from screenmine.gateway.robots import Robots
from screenmine.gateway.routines import Routines
from screenmine.gateway.scheduler import Scheduler
from screenmine.gateway.tokens import TenantTokens
from screenmine.v1.mining_service_pb2_grpc import add_MiningServiceServicer_to_server
from screenmine.v1.routine_service_pb2_grpc import add_RoutineServiceServicer_to_server
from screenmine.v1.token_service_pb2_grpc import add_TokenServiceServicer_to_server


class MiningService(Recordings, Jobs):
    pass


class RoutineService(Routines, Robots):
    pass


def services(context: Context) -> Services:
    return {
        "screenmine.v1.MiningService": partial(add_MiningServiceServicer_to_server, MiningService(context)),
        "screenmine.v1.RoutineService": partial(
            add_RoutineServiceServicer_to_server, RoutineService(context)
        ),
        "screenmine.v1.TokenService": partial(add_TokenServiceServicer_to_server, TenantTokens(context)),
    }


def serve(context: Context) -> None:
    process.serve("gateway", context, services(context), Scheduler(context).run)
