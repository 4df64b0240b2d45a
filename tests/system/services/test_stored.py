import zipfile
from pathlib import Path

import pytest

from screenmine import logs
from screenmine.client import Client
from screenmine.v1 import mining_service_pb2 as mining
from screenmine.v1 import routine_service_pb2 as routines
from tests import orders

STORED = sorted((Path(__file__).parents[2] / "formats").glob("[0-9]*"))


@pytest.mark.parametrize("stored", STORED, ids=lambda path: path.name)
def test_a_stored_job_opens_whole_is_mined_again_and_its_routine_predicts(machines, stored, tmp_path):
    machine = machines()
    machine.up()
    with Client(machine.address("gateway"), machine.token("stored")) as client:
        with zipfile.ZipFile(stored / "bucket.zip") as objects:
            machine.bucket().update({key: objects.read(key) for key in objects.namelist()})
        (job,) = client.listed(mining.ListJobsRequest(parent="recordings/orders"))
        result = client.wait(job.name)
        with zipfile.ZipFile(stored / "result.zip") as files:
            assert dict(result.files) == {
                name: files.read(name) for name in files.namelist() if name[0] != "."
            }

        again = client.wait(client.call(mining.CreateJobRequest(parent="recordings/orders")).name)
        assert [rule.text for rule in again.decisions[0].rules] == [
            rule.text for rule in result.decisions[0].rules
        ]
        new = logs.read([orders.record_new(tmp_path, orders.BRANCHES)])
        predictions = client.predict("routines/orders", new)
        assert [each.branch for each in predictions] == list(orders.BRANCHES.values())

        listing = routines.ListRoutineRevisionsRequest(name="routines/orders")
        (old,) = client.listed(listing)
        assert client.predict(old.name, new) == predictions
        again.routine.models["note"] = "another revision"
        client.call(routines.ImportRoutineRequest(name="routines/orders", routine=again.routine))
        assert [each.current for each in client.listed(listing)] == [True, False]
        client.call(routines.RollbackRoutineRequest(name=old.name))
        assert client.predict("routines/orders", new) == predictions
