"""gRPC, on services that are started on this machine. Predictions are one call a case."""

from benchmarks.bench.workload import OTHER_LEARNERS, Figures, Workload, seconds
from deploy.machine import Machine
from screenmine import api, logs
from screenmine.client import Client


def measure(work: Workload) -> Figures:
    machine = Machine(work.scratch / "services")
    try:
        yield "start", seconds(machine.up)
        token = machine.token("bench")
        with Client(machine.address("gateway"), token) as client:
            yield "upload", seconds(client.upload, logs.read([work.log]))
            yield from work.jobs(client)
            for learner in OTHER_LEARNERS:
                yield f"mine again with {learner}", seconds(api.mine, work.log, learner=learner, host=client)
    finally:
        machine.down()
