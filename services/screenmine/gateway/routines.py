"""Routines that are published under a name."""

from typing import override

from google.protobuf.empty_pb2 import Empty
from grpc import StatusCode

from screenmine.cluster.catalog import JobPlace
from screenmine.cluster.checks import check_routine
from screenmine.cluster.errors import CallError
from screenmine.cluster.gate import Caller
from screenmine.errors import InputError
from screenmine.gateway.paging import page
from screenmine.gateway.revisions import Asked, RoutinePlace, revision_of, split
from screenmine.gateway.status import result_of
from screenmine.v1 import routine_service_pb2 as pb
from screenmine.v1.routine_pb2 import Routine
from screenmine.v1.routine_service_pb2_grpc import RoutineServiceServicer


def asked_for(caller: Caller, source: Routine | str) -> Asked:
    """The routine that a robot sent or named, if its token allows that one."""
    name, revision = split(source) if isinstance(source, str) else ("", "")
    if caller.token.routine not in ("", name):
        message = f"this token may ask only {caller.token.routine}"
        raise CallError(StatusCode.PERMISSION_DENIED, "OTHER_ROUTINE", message)
    if isinstance(source, Routine):
        asked = Asked(source)
    else:
        content = RoutinePlace.named(caller.tenant, name).content(revision)
        asked = Asked(Routine.FromString(content), name, revision_of(content))
    check_routine(asked.routine, name or "the routine")
    return asked


class Routines(RoutineServiceServicer):
    @override
    def PublishRoutine(self, request: pb.PublishRoutineRequest, caller: Caller) -> pb.PublishedRoutine:
        place = RoutinePlace.named(caller.tenant, request.name)
        routine = result_of(JobPlace.named(caller.tenant, request.job)).routine
        return _publish(place, routine.SerializeToString(deterministic=True), request.job)

    @override
    def ImportRoutine(self, request: pb.ImportRoutineRequest, caller: Caller) -> pb.PublishedRoutine:
        place = RoutinePlace.named(caller.tenant, request.name)
        check_routine(request.routine, request.name)
        return _publish(place, request.routine.SerializeToString(deterministic=True))

    @override
    def RollbackRoutine(self, request: pb.RollbackRoutineRequest, caller: Caller) -> pb.PublishedRoutine:
        name, revision = split(request.name)
        if not revision:
            raise InputError("name the revision to go to, as routines/ID@REVISION")
        place = RoutinePlace.named(caller.tenant, name)
        return _publish(place, place.content(revision))

    @override
    def ExportRoutine(self, request: pb.ExportRoutineRequest, caller: Caller) -> Routine:
        name, revision = split(request.name)
        return Routine.FromString(RoutinePlace.named(caller.tenant, name).content(revision))

    @override
    def ListRoutines(self, request: pb.ListRoutinesRequest, caller: Caller) -> pb.ListRoutinesResponse:
        shelf = caller.tenant.shelf("routines")
        times = shelf.times()
        keys, following = page(request, lambda start: (key for key in times if key > start), str)
        found = [
            pb.PublishedRoutine(name=f"routines/{key}", update_time=times[key], revision=revision_of(content))
            for key in keys
            if (content := shelf.get(key))
        ]
        return pb.ListRoutinesResponse(routines=found, next_page_token=following)

    @override
    def ListRoutineRevisions(
        self, request: pb.ListRoutineRevisionsRequest, caller: Caller
    ) -> pb.ListRoutineRevisionsResponse:
        revisions = RoutinePlace.named(caller.tenant, request.name).revisions()
        after = {"": 0} | {_id(each): place for place, each in enumerate(revisions, 1)}
        found, following = page(request, lambda last: revisions[after.get(last, len(revisions)) :], _id)
        return pb.ListRoutineRevisionsResponse(revisions=found, next_page_token=following)

    @override
    def DeleteRoutine(self, request: pb.DeleteRoutineRequest, caller: Caller) -> Empty:
        place = RoutinePlace.named(caller.tenant, request.name)
        place.content()
        place.erase()
        return Empty()


def _id(revision: pb.RoutineRevision) -> str:
    return split(revision.name)[1]


def _publish(place: RoutinePlace, content: bytes, job: str = "") -> pb.PublishedRoutine:
    place.publish(content, job)
    published = pb.PublishedRoutine(name=place.name, revision=revision_of(content))
    published.update_time.GetCurrentTime()
    return published
