"""Routines that are published under a name."""

from typing import override

from google.protobuf.empty_pb2 import Empty

from screenmine.cluster.catalog import JobPlace, Tenant, ids
from screenmine.cluster.errors import not_found
from screenmine.cluster.gate import Caller
from screenmine.gateway.paging import page
from screenmine.gateway.status import result_of
from screenmine.runtime import routines
from screenmine.v1 import routine_service_pb2 as pb
from screenmine.v1.routine_pb2 import Routine
from screenmine.v1.routine_service_pb2_grpc import RoutineServiceServicer


def published(tenant: Tenant, name: str) -> Routine:
    if (content := tenant.shelf("routines").get(*ids(name, "routines"))) is None:
        raise not_found(name)
    return Routine.FromString(content)


class Routines(RoutineServiceServicer):
    @override
    def PublishRoutine(self, request: pb.PublishRoutineRequest, caller: Caller) -> pb.PublishedRoutine:
        routine = result_of(JobPlace.named(caller.tenant, request.job)).routine
        return self.ImportRoutine(pb.ImportRoutineRequest(name=request.name, routine=routine), caller)

    @override
    def ImportRoutine(self, request: pb.ImportRoutineRequest, caller: Caller) -> pb.PublishedRoutine:
        (key,) = ids(request.name, "routines")
        routines.check(request.routine, request.name)
        caller.tenant.shelf("routines")[key] = request.routine.SerializeToString()
        reply = pb.PublishedRoutine(name=request.name)
        reply.update_time.GetCurrentTime()
        return reply

    @override
    def ExportRoutine(self, request: pb.ExportRoutineRequest, caller: Caller) -> Routine:
        return published(caller.tenant, request.name)

    @override
    def ListRoutines(self, request: pb.ListRoutinesRequest, caller: Caller) -> pb.ListRoutinesResponse:
        times = caller.tenant.shelf("routines").times()
        keys, following = page(request, lambda start: (key for key in times if key > start), str)
        found = [pb.PublishedRoutine(name=f"routines/{key}", update_time=times[key]) for key in keys]
        return pb.ListRoutinesResponse(routines=found, next_page_token=following)

    @override
    def DeleteRoutine(self, request: pb.DeleteRoutineRequest, caller: Caller) -> Empty:
        published(caller.tenant, request.name)
        del caller.tenant.shelf("routines")[ids(request.name, "routines")[0]]
        return Empty()
