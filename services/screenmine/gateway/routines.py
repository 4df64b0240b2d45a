"""Routines that are published under a name."""

from google.protobuf.empty_pb2 import Empty

from screenmine.cluster.catalog import JobPlace, Tenant, ids
from screenmine.cluster.errors import not_found
from screenmine.gateway.paging import page
from screenmine.gateway.status import result_of
from screenmine.runtime import routines
from screenmine.v1 import routine_service_pb2 as pb
from screenmine.v1.routine_pb2 import Routine


def published(tenant: Tenant, name: str) -> Routine:
    if (content := tenant.shelf("routines").get(*ids(name, "routines"))) is None:
        raise not_found(name)
    return Routine.FromString(content)


class Routines:
    def publish_routine(self, tenant: Tenant, request: pb.PublishRoutineRequest) -> pb.PublishedRoutine:
        routine = result_of(JobPlace.named(tenant, request.job)).routine
        return self.import_routine(tenant, pb.ImportRoutineRequest(name=request.name, routine=routine))

    def import_routine(self, tenant: Tenant, request: pb.ImportRoutineRequest) -> pb.PublishedRoutine:
        (key,) = ids(request.name, "routines")
        routines.check(request.routine, request.name)
        tenant.shelf("routines")[key] = request.routine.SerializeToString()
        reply = pb.PublishedRoutine(name=request.name)
        reply.update_time.GetCurrentTime()
        return reply

    def export_routine(self, tenant: Tenant, request: pb.ExportRoutineRequest) -> Routine:
        return published(tenant, request.name)

    def list_routines(self, tenant: Tenant, request: pb.ListRoutinesRequest) -> pb.ListRoutinesResponse:
        times = tenant.shelf("routines").times()
        keys, following = page(request, lambda start: (key for key in times if key > start), str)
        found = [pb.PublishedRoutine(name=f"routines/{key}", update_time=times[key]) for key in keys]
        return pb.ListRoutinesResponse(routines=found, next_page_token=following)

    def delete_routine(self, tenant: Tenant, request: pb.DeleteRoutineRequest) -> Empty:
        published(tenant, request.name)
        del tenant.shelf("routines")[ids(request.name, "routines")[0]]
        return Empty()
