"""What those who run robots rely on: revisions, narrow tokens, counts of answers, and joined recordings."""

import time
from copy import deepcopy

import pytest

import screenmine
from screenmine import InputError, logs
from screenmine.client import Client
from screenmine.cluster.errors import CallError
from screenmine.v1 import mining_service_pb2 as mining
from screenmine.v1 import routine_service_pb2 as routines
from screenmine.v1 import token_service_pb2 as tokens
from tests import orders
from tests.system.services.waiting import metrics, refusal, until

NAME = "routines/orders"


@pytest.fixture(scope="module")
def machine(machines):
    machine = machines()
    machine.up()
    return machine


@pytest.fixture(scope="module")
def blocked(tmp_path_factory):
    return logs.read([orders.record_new(tmp_path_factory.mktemp("new"), ["Blocked"])])


@pytest.fixture
def first(client, local_result):
    """The revision that the tenant has published."""
    return client.call(routines.ImportRoutineRequest(name=NAME, routine=local_result.routine)).revision


def test_publishing_adds_a_revision_that_can_be_pinned_and_rolled_back(
    machine, client, tenant, first, local_result, blocked
):
    def answer(name):
        (prediction,) = client.predict(name, blocked)
        return prediction.branch, prediction.revision

    renamed = deepcopy(local_result.routine)
    for rule in (rule for tree in renamed.trees.values() for rule in tree.rules):
        rule.branch = rule.branch.upper()
    second, repeated = (client.call(routines.ImportRoutineRequest(name=NAME, routine=renamed)) for _ in "ab")
    assert answer(NAME) == ("CANCEL THE SALE", second.revision) == ("CANCEL THE SALE", repeated.revision)
    assert answer(f"{NAME}@{first}") == ("Cancel the sale", first)
    assert client.call(routines.ExportRoutineRequest(name=f"{NAME}@{first}")) == local_result.routine
    assert refusal(client, routines.RollbackRoutineRequest(name=f"{NAME}@{'0' * 12}"))[0] == "NOT_FOUND"

    server = {"server": client.server, "token": machine.token(tenant)}
    assert orders.screenmine("routines", "rollback", f"{NAME}@{first}", **server).returncode == 0
    assert answer(NAME) == ("Cancel the sale", first)
    assert [each.revision for each in client.listed(routines.ListRoutinesRequest())] == [first]
    listed = client.listed(routines.ListRoutineRevisionsRequest(name=NAME, page_size=1))
    assert [(each.name, each.current) for each in listed] == [
        (f"{NAME}@{second.revision}", False),
        (f"{NAME}@{first}", True),
    ]

    client.call(routines.DeleteRoutineRequest(name=NAME))
    assert not any(machine.bucket().under(f"tenants/{tenant}/"))


def test_a_token_for_one_routine_asks_no_other(machine, client, tenant, first, local_result, blocked):
    client.call(routines.ImportRoutineRequest(name="routines/other", routine=local_result.routine))
    server = {"server": client.server, "token": machine.token(tenant)}
    secret = orders.screenmine("tokens", "create", "--routine", NAME, "--days", 1, **server).stdout
    (token,) = (each for each in client.listed(tokens.ListTokensRequest()) if each.routine == NAME)
    assert token.expire_time.seconds - token.create_time.seconds == pytest.approx(24 * 3600, abs=300)
    with Client(client.server, secret) as robot:
        assert robot.predict(NAME, blocked) == robot.predict(f"{NAME}@{first}", blocked)
        for source in {"name": "routines/other"}, {"name": "routines/no"}, {"routine": local_result.routine}:
            assert refusal(robot, routines.PredictRequest(**source)) == ("PERMISSION_DENIED", "OTHER_ROUTINE")
    with pytest.raises(InputError, match="only a token of the scope predict"):
        client.call(tokens.CreateTokenRequest(scope=tokens.SCOPE_MINING, routine=NAME))


def test_a_token_expires(client):
    def lasting(seconds):
        return tokens.CreateTokenRequest(scope=tokens.SCOPE_PREDICT, expire_time={"seconds": int(seconds)})

    with Client(client.server, client.call(lasting(time.time() + 3)).secret) as robot:
        request = routines.PredictRequest(name="routines/none")
        until(lambda: refusal(robot, request) == ("UNAUTHENTICATED", "TOKEN_EXPIRED"), pause=0.5)
    for seconds in time.time() - 1, time.time() * 1000:
        with pytest.raises(InputError, match="in the future, and within 100 years"):
            client.call(lasting(seconds))


def test_answers_and_each_reason_for_none_are_counted_by_revision(machine, client, tenant, first, tmp_path):
    client.predict(NAME, logs.read([orders.record_new(tmp_path, ["Valid", "Blocked", "Archived"])]))
    series = f'screenmine_answers_total{{outcome="%s",revision="{first}",routine="{NAME}",tenant="{tenant}"}}'
    counts = metrics(machine, "gateway")
    assert [counts[series % outcome] for outcome in ("answered", "unknown", "unseen")] == [2, 1, 0]


def test_joined_recordings_are_mined_as_their_logs_are_and_go_with_any_of_them(
    machine, client, tenant, tmp_path
):
    paths = [orders.record(tmp_path / desk, cases=10, seed=seed) for seed, desk in enumerate("ab")]
    parts = [client.upload(logs.read([path]), f"recordings/{path.parent.name}") for path in paths]
    whole = client.call(mining.JoinRecordingsRequest(name="recordings/both", parts=parts))
    result = client.wait(client.call(mining.CreateJobRequest(parent=whole.name)).name)
    local = screenmine.mine(paths)
    assert result.decisions[0].explained
    assert (result.decisions, result.cases, result.variants) == (local.decisions, local.cases, local.variants)
    assert len(result.cases) == sum(len(variant.cases) for variant in result.variants) == 20

    assert refusal(client, mining.JoinRecordingsRequest(name=parts[0], parts=parts))[0] == "ALREADY_EXISTS"
    with pytest.raises(InputError, match="was joined from others"):
        client.upload(logs.read(paths[:1]), whole.name)
    client.call(mining.DeleteRecordingRequest(name=parts[1]))
    assert [each.name for each in client.listed(mining.ListRecordingsRequest())] == parts[:1]
    assert not [key for key in machine.bucket() if tenant in key and "/both/" in key]
    with pytest.raises(CallError, match="recordings/b does not exist"):
        client.call(mining.JoinRecordingsRequest(name="recordings/both", parts=parts))
