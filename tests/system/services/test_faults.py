"""Each run breaks something in mid-job. `make faults` does many runs, and `make test-system` a few."""

import asyncio
import os
import random
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import cycle
from types import SimpleNamespace

import pytest

from deploy.machine import SERVICES
from screenmine.client import Client
from screenmine.cluster.bus import STREAM
from screenmine.cluster.errors import CallError, OutageError
from screenmine.v1 import mining_service_pb2 as mining
from screenmine.v1.job_pb2 import JobOptions
from screenmine.v1.storage_pb2 import Assignment
from tests.system.services.triton import start_triton
from tests.system.services.waiting import essence, until

STAGES = [service for service in SERVICES if service != "gateway"]
JOB_SECONDS = 120


@pytest.fixture(scope="module")
def machine(machines):
    machine = machines(nats_nodes=3)
    machine.settings["triton_url"] = f"grpc://{machine.address('triton')}"
    start_triton(machine)
    machine.up()
    return machine


@contextmanager
def kill(run, *names):
    run.machine.stop(*names, patience=0)
    time.sleep(run.random.uniform(0, 2))
    for name in names:
        run.machine.start(name)
    yield


def kill_service(name, run):
    return kill(run, name)


def restart_minio(run):
    return kill(run, "minio")


def restart_nats(run):
    return kill(run, *run.machine.nats)


def lose_all_that_nats_holds(run):
    run.machine.stop(*run.machine.nats, patience=0)
    for node in run.machine.nats:
        shutil.rmtree(run.machine.folder / node)
    return restart_nats(run)


@contextmanager
def stop_a_nats_node(run):
    """The leader of a queue that the job has yet to pass, and it stays away until the job is over."""
    run.machine.stop(node := until(lambda: run.bus.state("report").cluster.leader), patience=0)
    yield
    run.machine.start(node)


@contextmanager
def jam_a_queue(run):
    """NATS holds a task back from an idle worker, here because it waits for an answer that never comes."""
    run.machine.stop("report", patience=0)
    message = until(lambda: run.bus.take("report"))
    config = replace(run.bus.state("report").config, max_ack_pending=1)
    with suppress(OutageError), run.bus.holding(message):
        run.bus._wait(run.bus._stream.add_consumer(STREAM, config))
        run.bus.offer(Assignment.FromString(message.data), None)
        run.machine.start("report")
        until(lambda: not any(run.machine.bucket().under("running/")))
    yield


@contextmanager
def take_triton_away(run):
    run.machine.stop("triton", patience=0)
    start_triton(run.machine)
    yield


@contextmanager
def duplicate_messages(run):
    """Each task is queued twice more, at once and after a delay."""

    async def repeat(message):
        if not (message.headers or {}).get("copy"):
            for delay in 0, run.random.uniform(0, 0.3):
                await asyncio.sleep(delay)
                await connection.publish(message.subject, message.data, headers={"copy": "yes"})

    connection = run.bus._client
    subscription = run.bus._wait(connection.subscribe("screenmine.tasks.>", cb=repeat))
    yield
    run.bus._wait(subscription.unsubscribe())


@contextmanager
def delay_a_worker(run):
    """It sits on its task until the job is over without it, and then goes on as if nothing had happened."""
    (sleeper := run.machine.process(run.stage)).suspend()
    run.machine.start(f"{run.stage}-2")
    yield
    sleeper.resume()
    run.machine.stop(f"{run.stage}-2")


@contextmanager
def drop_a_client(run):
    """The job's own recording is uploaded a second time under another name, and cut short."""
    files, sent = run.recording.screenshots, []
    cut = len(files) + run.random.randint(5, 15)

    def read(name, client):
        sent.append(name)
        if len(sent) == cut:
            until(lambda: any(run.machine.bucket().under(f"tenants/{run.tenant}/data/cut/screenshots/")))
            client.close()
        return files[name].read()

    def upload():
        with Client(run.client.server, run.machine.token(run.tenant)) as client:
            watched = {name: SimpleNamespace(read=partial(read, name, client)) for name in files}
            return client.upload(replace(run.recording, screenshots=watched), "recordings/cut")

    with pytest.raises(CallError):
        upload()
    before = len(sent)
    name = upload()
    assert len(sent) - before - len(files) < len({file.read() for file in files.values()})
    result = run.client.wait(run.client.call(mining.CreateJobRequest(parent=name)).name)
    assert essence(result) == run.expected
    run.client.call(mining.DeleteRecordingRequest(name=name))
    yield


FAULTS = {
    "kill-detection": partial(kill_service, "detection"),
    "restart-minio": restart_minio,
    "stop-a-nats-node": stop_a_nats_node,
    "kill-gateway": partial(kill_service, "gateway"),
    "duplicate-messages": duplicate_messages,
    "drop-a-client": drop_a_client,
    "restart-nats": restart_nats,
    "take-triton-away": take_triton_away,
    "delay-a-worker": delay_a_worker,
    "jam-a-queue": jam_a_queue,
    "lose-all-that-nats-holds": lose_all_that_nats_holds,
} | {f"kill-{stage}": partial(kill_service, stage) for stage in STAGES}
RUNS = list(zip(range(int(os.environ.get("FAULT_RUNS", 6))), cycle(FAULTS)))


@pytest.mark.parametrize(("seed", "fault"), RUNS)
def test_the_job_ends_once_with_the_right_result(
    seed, fault, machine, bus, client, tenant, recording, local_result
):
    def is_idle():
        return not any(each.num_pending or each.num_ack_pending for each in map(bus.state, STAGES))

    run = SimpleNamespace(machine=machine, bus=bus, client=client, tenant=tenant, recording=recording)
    run.random, run.expected = random.Random(seed), essence(local_result)
    # The fault strikes as this stage takes a task.
    stage = {"take-triton-away": "detection"}.get(fault, fault.removeprefix("kill-"))
    run.stage = stage if stage in STAGES else run.random.choice(STAGES[:-1])
    machine.up()
    until(is_idle)
    taken = until(lambda: bus.state(run.stage)).delivered.consumer_seq
    pool = ThreadPoolExecutor()
    mined = pool.submit(client.mine, recording, JobOptions())
    pool.shutdown(wait=False)
    until(lambda: any(machine.bucket().under(f"tenants/{tenant}/jobs/")), pause=0.02)
    until(lambda: bus.state(run.stage).delivered.consumer_seq > taken, pause=0.005)
    assert not mined.done()
    with FAULTS[fault](run):
        assert essence(mined.result(JOB_SECONDS)) == run.expected
    machine.up()
    until(is_idle)
    until(lambda: not any(machine.bucket().under("running/")))
    (job,) = client.listed(mining.ListJobsRequest())
    assert job.state == mining.JOB_STATE_SUCCEEDED
    assert essence(client.wait(job.name)) == run.expected
