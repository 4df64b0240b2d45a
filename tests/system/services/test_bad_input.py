"""No request, however wrong, ends in INTERNAL. One process serves every method here."""

from copy import deepcopy
from uuid import uuid4

import grpc
import pytest
from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message_factory import GetMessageClass
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from screenmine import InputError, gateway
from screenmine.client import METHODS, Client
from screenmine.cluster import rpc, stages
from screenmine.cluster.context import Context
from screenmine.cluster.errors import CallError
from screenmine.cluster.settings import ServiceSettings
from screenmine.runtime.jobs import identify
from screenmine.v1 import mining_service_pb2 as mining
from screenmine.v1 import routine_service_pb2 as routines
from screenmine.v1 import stage_services_pb2 as pb

JOB = "recordings/orders/jobs/none"
WRONG = {
    FieldDescriptor.CPPTYPE_BOOL: [True, False],
    FieldDescriptor.CPPTYPE_ENUM: [0, 1, 99, -1],
    FieldDescriptor.CPPTYPE_INT32: [0, -1, 7, 2**31 - 1, -(2**31)],
    FieldDescriptor.CPPTYPE_UINT32: [0, 7, 2**32 - 1],
    FieldDescriptor.CPPTYPE_INT64: [0, -1, 1_772_442_000_000, 2**63 - 1],
    FieldDescriptor.CPPTYPE_UINT64: [0, 2**64 - 1],
    FieldDescriptor.CPPTYPE_FLOAT: [-1, 1e30, float("nan"), float("inf")],
    FieldDescriptor.CPPTYPE_DOUBLE: [-1, 1e300, float("nan"), float("inf")],
    FieldDescriptor.CPPTYPE_STRING: [
        "",
        "\0",
        "../..",
        "語" * 2000,
        "routines/orders@",
        "recordings/orders",
        JOB,
    ],
}
REFUSALS = {"NOT_FOUND", "FAILED_PRECONDITION", "ALREADY_EXISTS", "RESOURCE_EXHAUSTED"}


@pytest.fixture(scope="module")
def client(machines):
    machine = machines()
    machine.up(services=[])
    context = Context.of(ServiceSettings(**machine.settings, listen=machine.address("gateway")))
    context.bus.connect()
    context.patiently(context.bucket.create)
    services = dict(gateway.services(context))
    for name in stages.SERVICERS:
        services |= stages.services(name, context)
    with rpc.serving(context, services), Client(machine.address("gateway"), machine.token("any")) as client:
        yield client
    context.bus.close()


@pytest.fixture(scope="module")
def sound(client, recording, local_result):
    """A request that succeeds, by its kind, for each method that takes more than names."""
    requests = {}

    def call(request):
        requests[request.DESCRIPTOR.full_name] = request
        return client.call(request)

    files = {name: file.read() for name, file in recording.screenshots.items()}
    chunk = [pb.ScreenshotFile(name=name, content=files[name]) for name in files]
    gathered = call(pb.GatherRequest(chunks=[client.call(pb.DetectRequest(screenshots=chunk))]))
    call(pb.DetectRequest(screenshots=chunk[:2]))
    classes = call(pb.ClassifyRequest(crops=gathered.batches[0]))
    texts = call(pb.ReadRequest(crops=gathered.batches[0], classes=classes))
    reading = call(pb.AssembleRequest(inventory=gathered.inventory, classes=[classes], texts=[texts]))
    found = {"log": recording.log, "reading": reading}
    found["discovery"] = discovery = call(pb.DiscoverRequest(**found))
    tables = {
        each.id: call(pb.ExtractRequest(activity=each.id, **found)).table
        for each in discovery.process.activities
    }
    point = discovery.process.decision_points[0].id
    table = call(pb.TabulateRequest(decision=point, discovery=discovery, extended_log=tables))
    decision = call(pb.LearnRequest(table=table))
    call(pb.DecideRequest(tree=decision.tree, table=table))
    call(
        pb.RenderRequest(
            extended_log=tables, tables=[table], decisions=[decision], screenshots=files, **found
        )
    )

    parts = [client.upload(recording, name) for name in ("recordings/orders", "recordings/more")]
    digests = [identify(name, file) for name, file in recording.screenshots.items()]
    outline = mining.RecordingOutline(name=parts[1], log=recording.log, screenshots=digests)
    call(mining.UploadRecordingRequest(outline=outline))
    call(mining.JoinRecordingsRequest(name="recordings/both", parts=parts))
    call(mining.CreateJobRequest(parent=parts[0], request_id=uuid4().hex))
    routine, case = local_result.routine, recording.log.events[:2]
    call(routines.ImportRoutineRequest(name="routines/orders", routine=routine))
    call(routines.ParseScreenshotRequest(content=files["0.png"]))
    state = client.call(routines.NextActionRequest(routine=routine, screenshot=files["0.png"])).state
    call(routines.NextActionRequest(routine=routine, state=state, screenshot=files["1.png"]))
    shown = {event.screenshot: files[event.screenshot] for event in case}
    assert call(routines.PredictRequest(routine=routine, events=case, screenshots=shown)).branch
    return requests


def wrong(field, random):
    return random.choice([b"", b"\x89PNG"] if field.type == field.TYPE_BYTES else WRONG[field.cpp_type])


def spoil(message, random):
    """Empties one field, at any depth, or gives it a wrong value or one entry more or fewer."""
    present = [field for field, _ in message.ListFields()]
    if not (fields := present if present and random.random() < 0.8 else list(message.DESCRIPTOR.fields)):
        return
    field = random.choice(fields)
    value, inner = getattr(message, field.name), field.message_type
    if random.random() < 0.15:
        message.ClearField(field.name)
    elif inner and inner.GetOptions().map_entry:
        key_field, value_field = inner.fields
        key = random.choice([*sorted(value), wrong(key_field, random)])
        if value_field.message_type:
            spoil(value[key], random)
        else:
            value[key] = wrong(value_field, random)
    elif field.is_repeated and value and random.random() < 0.2:
        del value[random.randrange(len(value))]
    elif inner and field.is_repeated:
        spoil(random.choice(value) if value and random.random() < 0.8 else value.add(), random)
    elif inner:
        spoil(value, random)
    elif field.is_repeated:
        place = random.randrange(len(value) + 1)
        value[place : place + 1] = [wrong(field, random)]
    else:
        setattr(message, field.name, wrong(field, random))


@pytest.mark.parametrize("kind", METHODS, ids=lambda kind: METHODS[kind].name)
@settings(max_examples=12, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(random=st.randoms(use_true_random=True), faults=st.integers(1, 3))
def test_a_spoilt_request_succeeds_or_is_refused_as_the_callers_fault(client, sound, kind, random, faults):
    request = deepcopy(sound.get(kind) or GetMessageClass(METHODS[kind].input_type)())
    for _ in range(faults):
        spoil(request, random)
    assert outcome(client, request) in {"OK", "INVALID_ARGUMENT", *REFUSALS}


def outcome(client, request):
    try:
        client.call(request)
    except InputError:
        return "INVALID_ARGUMENT"
    except CallError as error:
        return error.code.name
    return "OK"


@pytest.mark.parametrize("method", METHODS.values(), ids=lambda method: method.name)
def test_an_empty_request_and_bytes_that_are_no_request_are_the_callers_fault(client, method):
    assert outcome(client, GetMessageClass(method.input_type)()) in {"OK", "INVALID_ARGUMENT"}
    call = client._channel.stream_stream(f"/{method.containing_service.full_name}/{method.name}")
    with pytest.raises(grpc.RpcError, match="INVALID_ARGUMENT"):
        list(call(iter([b"\xff"]), metadata=client._metadata))


def test_the_likely_mistakes_are_named(client, sound):
    request = deepcopy(sound["screenmine.v1.PredictRequest"])
    request.events[1].time.seconds *= 1000
    with pytest.raises(InputError, match=r"event 1: .* in milliseconds"):
        client.call(request)
    del request.routine.forms[:]
    with pytest.raises(InputError, match="has no form for the activity"):
        client.call(routines.ImportRoutineRequest(name="routines/bare", routine=request.routine))
    with pytest.raises(InputError, match="has no activity"):
        client.call(pb.ExtractRequest())
