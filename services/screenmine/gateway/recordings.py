"""Uploading, joining, listing and erasing recordings."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from typing import override

from google.protobuf.empty_pb2 import Empty
from grpc import StatusCode

from screenmine.cluster.catalog import RecordingPlace
from screenmine.cluster.context import Context
from screenmine.cluster.errors import CallError, not_found, over_limit
from screenmine.cluster.gate import Caller, first
from screenmine.errors import InputError
from screenmine.gateway.joining import joined
from screenmine.gateway.paging import page
from screenmine.logs.files import MAX_SCREENSHOT_BYTES
from screenmine.v1 import mining_service_pb2 as pb
from screenmine.v1.mining_service_pb2_grpc import MiningServiceServicer

MOST_PARTS = 1000


def outline_of(place: RecordingPlace) -> pb.RecordingOutline:
    if not place.exists():
        raise not_found(place.name)
    if (outline := place.data.get("outline")) is None:
        message = f"the upload of {place.name} was never finished"
        raise CallError(StatusCode.FAILED_PRECONDITION, "UPLOAD_UNFINISHED", message)
    return pb.RecordingOutline.FromString(outline)


class Recordings(MiningServiceServicer):
    def __init__(self, context: Context) -> None:
        self._context = context

    @override
    def UploadRecording(
        self, requests: Iterator[pb.UploadRecordingRequest], caller: Caller
    ) -> Iterator[pb.UploadRecordingResponse]:
        outline = self._checked(first(requests).outline)
        place, records = RecordingPlace.named(caller.tenant, outline.name), caller.tenant.shelf("recordings")
        if _parts(place):
            raise InputError(f"{place.name} was joined from others; delete it, or upload under another name")
        recording = _describe(outline)
        recording.complete = "outline" in place.data
        records[place.id] = recording.SerializeToString()
        stored = place.screenshots.sizes()
        missing = {each.sha256 for each in outline.screenshots if not each.problem} - stored.keys()
        yield pb.UploadRecordingResponse(missing=sorted(missing))
        try:
            self._receive(place, requests, missing, sum(stored.values()))
            place.data["outline"] = outline.SerializeToString()
        finally:
            if deleted := not place.exists():
                place.erase()
        if deleted:
            raise CallError(StatusCode.ABORTED, "DELETED", f"{place.name} was deleted during its upload")
        recording.complete = True
        records[place.id] = recording.SerializeToString()
        yield pb.UploadRecordingResponse(recording=recording)

    @override
    def JoinRecordings(self, request: pb.JoinRecordingsRequest, caller: Caller) -> pb.Recording:
        place = RecordingPlace.named(caller.tenant, request.name)
        if not 2 <= len(set(request.parts)) == len(request.parts) <= MOST_PARTS:
            raise InputError(f"a join takes 2 to {MOST_PARTS:,} recordings, each once")
        parts = [RecordingPlace.named(caller.tenant, name) for name in request.parts]
        if any(map(_parts, parts)):
            raise InputError("a joined recording cannot be a part; name its own parts")
        # What was read from its former parts would outlive their erasure.
        if place.exists() and set(_parts(place)) != set(request.parts):
            message = f"{place.name} exists, and is not joined from these parts"
            raise CallError(StatusCode.ALREADY_EXISTS, "ALREADY_EXISTS", message)
        outline = joined(place.name, self._outlines(parts))
        recording = _describe(outline)
        recording.parts.extend(request.parts)
        recording.complete = True
        for part in parts:
            part.data[f"joined/{place.id}"] = b""
        caller.tenant.shelf("recordings")[place.id] = recording.SerializeToString()
        place.data["outline"] = outline.SerializeToString()
        if deleted := [each.name for each in (place, *parts) if not each.exists()]:
            place.erase()
            raise not_found(deleted[0])
        return recording

    @override
    def ListRecordings(self, request: pb.ListRecordingsRequest, caller: Caller) -> pb.ListRecordingsResponse:
        records = caller.tenant.shelf("recordings")
        keys, following = page(request, records.after, str)
        recordings = [pb.Recording.FromString(content) for content in map(records.get, keys) if content]
        return pb.ListRecordingsResponse(recordings=recordings, next_page_token=following)

    @override
    def DeleteRecording(self, request: pb.DeleteRecordingRequest, caller: Caller) -> Empty:
        place = RecordingPlace.named(caller.tenant, request.name)
        existed = place.exists()
        # Even so: this may be the second attempt, after one that was cut short.
        if existed or any(place.data):
            place.erase()
        if not existed:
            raise not_found(place.name)
        return Empty()

    def _outlines(self, parts: list[RecordingPlace]) -> dict[str, pb.RecordingOutline]:
        outlines, events = {}, 0
        for part in parts:
            outlines[part.id] = outline_of(part)
            if (events := events + len(outlines[part.id].log.events)) > self._context.settings.max_events:
                raise over_limit("events in a recording", self._context.settings.max_events)
        return outlines

    def _checked(self, outline: pb.RecordingOutline) -> pb.RecordingOutline:
        events = outline.log.events
        if not events:
            raise InputError("an upload starts with an outline that has events")
        if len(events) > self._context.settings.max_events:
            raise over_limit("events in a recording", self._context.settings.max_events)
        given = {screenshot.name: screenshot for screenshot in outline.screenshots}
        used = {}
        for row, event in enumerate(events):
            event.row = row
            if event.screenshot:
                screenshot = given.get(event.screenshot)
                if not screenshot or not (
                    screenshot.problem or re.fullmatch("[0-9a-f]{64}", screenshot.sha256)
                ):
                    raise InputError(f"row {row}: the outline gives no SHA-256 for its screenshot")
                used[event.screenshot] = screenshot
        return pb.RecordingOutline(
            name=outline.name, log=outline.log, screenshots=used.values(), warnings=outline.warnings
        )

    def _receive(
        self,
        place: RecordingPlace,
        requests: Iterator[pb.UploadRecordingRequest],
        missing: set[str],
        size: int,
    ) -> None:
        for request in requests:
            content = request.screenshot
            if len(content) > MAX_SCREENSHOT_BYTES:
                raise over_limit("bytes in a screenshot", MAX_SCREENSHOT_BYTES)
            if (size := size + len(content)) > self._context.settings.max_recording_bytes:
                raise over_limit("bytes in a recording", self._context.settings.max_recording_bytes)
            if (sha256 := hashlib.sha256(content).hexdigest()) not in missing:
                raise InputError(f"a screenshot was sent that is not among the missing: {sha256}")
            place.screenshots[sha256] = content
            missing.remove(sha256)
        if missing:
            raise InputError(f"the upload ended with {len(missing):,} screenshots still missing")


def _describe(outline: pb.RecordingOutline) -> pb.Recording:
    recording = pb.Recording(name=outline.name, log=outline.log.name, events=len(outline.log.events))
    recording.update_time.GetCurrentTime()
    return recording


def _parts(place: RecordingPlace) -> Sequence[str]:
    return record.parts if (record := place.record()) else []
