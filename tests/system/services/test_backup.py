"""deploy/backup.sh, after some of what was saved has been deleted or revoked."""

import os
import subprocess
import time
from dataclasses import replace
from types import SimpleNamespace

import pytest

from deploy.machine import LOCAL
from screenmine.client import Client
from screenmine.gateway import janitor
from screenmine.v1 import mining_service_pb2 as mining
from screenmine.v1 import routine_service_pb2 as routines
from screenmine.v1 import token_service_pb2 as tokens


@pytest.fixture(scope="module")
def saved(machines, recording, local_result, tmp_path_factory):
    """A backup, and the keys that the bucket had when it was made and has now."""
    machine, folder = machines(), tmp_path_factory.mktemp("backups") / "monday"
    machine.up(["gateway"])
    with Client(machine.address("gateway"), machine.token("acme")) as client:
        token = client.call(tokens.CreateTokenRequest(scope=tokens.SCOPE_PREDICT))
        # A name that was deleted before the backup, and is used again, must come back.
        client.call(mining.DeleteRecordingRequest(name=client.upload(recording, "recordings/kept")))
        for name in "kept", "gone":
            parent = client.upload(recording, f"recordings/{name}")
            client.call(routines.ImportRoutineRequest(name=f"routines/{name}", routine=local_result.routine))
            client.call(mining.CreateJobRequest(parent=parent))
        job = client.call(mining.CreateJobRequest(parent="recordings/kept"))
        backup(machine, "save", folder)
        before = keys(machine.bucket())
        client.call(tokens.DeleteTokenRequest(name=token.name))
        client.call(mining.DeleteRecordingRequest(name="recordings/gone"))
        client.call(routines.DeleteRoutineRequest(name="routines/gone"))
        client.call(mining.DeleteJobRequest(name=job.name))
    machine.stop("gateway")
    now = keys(machine.bucket())
    return SimpleNamespace(machine=machine, folder=folder, before=before, now=now, revoked=token.name)


def backup(machine, *arguments, **settings):
    variables = {f"SCREENMINE_{name.upper()}": value for name, value in (machine.settings | settings).items()}
    variables["PATH"] = f"{os.environ['PATH']}:{LOCAL}/servers/rclone/bin"
    subprocess.run([LOCAL.parent / "deploy/backup.sh", *arguments], env=variables, check=True, timeout=240)


def keys(bucket):
    return {key for key in bucket if not key.startswith("erased/")}


def restored(saved, name, *options, knowing=False):
    """A new bucket with the backup in it. If `knowing`, it has the old one's notes of what was erased."""
    bucket = replace(saved.machine.bucket(), name=name)
    if knowing:
        bucket.create()
        bucket.under("erased/").update(saved.machine.bucket().under("erased/"))
    backup(saved.machine, "restore", saved.folder, *options, s3_bucket=name)
    return bucket


def test_a_restore_leaves_out_what_the_bucket_has_erased_since(saved):
    assert keys(restored(saved, "first", "--with-tokens", knowing=True)) == saved.now < saved.before


def test_deleted_data_can_be_asked_back_but_not_a_revoked_token(saved):
    bucket = restored(saved, "second", "--with-tokens", "--with-deleted", knowing=True)
    assert keys(bucket) == saved.before - {saved.revoked}


def test_a_backup_forgets_what_was_erased_and_a_new_bucket_gets_no_tokens_unasked(saved):
    backup(saved.machine, "forget", saved.folder)
    assert not [path for path in saved.folder.rglob("*") if path.is_file() and "gone" in str(path)]
    bucket = restored(saved, "third")
    assert keys(bucket) == {key for key in saved.now if not key.startswith("tokens/")}


def test_a_recording_that_is_written_anew_keeps_its_age(saved):
    records = saved.machine.bucket().under("tenants/old/recordings/")
    records["first"] = mining.Recording(
        update_time={"seconds": int(time.time()) - 2 * 86400}
    ).SerializeToString()
    janitor.clean(saved.machine.bucket(), retention_days=1)
    assert not any(records)
    assert keys(saved.machine.bucket()) == saved.now
