"""Where everything lies in the bucket, which is the one source of truth.

    tokens/ID
    erased/ID                                       the keys of one erasure, which a restore leaves out
    running/TENANT/RECORDING/JOB                    the jobs for the gateway's timer to look at
    tenants/TENANT/routines/ID                      a copy of the current revision's routine
    tenants/TENANT/revisions/ROUTINE/ID
    tenants/TENANT/recordings/ID
    tenants/TENANT/jobs/RECORDING/ID
    tenants/TENANT/data/RECORDING/outline
    tenants/TENANT/data/RECORDING/joined/ID         the recordings that it is a part of
    tenants/TENANT/data/RECORDING/screenshots/SHA256
    tenants/TENANT/data/RECORDING/work/KEY          the store that the plan and the tasks see

What has no record under recordings/ or jobs/ does not exist, and whoever finds its data erases it.
"""

import re
from dataclasses import dataclass, replace
from typing import Self
from uuid import uuid4

from screenmine.cluster.bucket import Bucket
from screenmine.errors import InputError
from screenmine.runtime.keys import own_prefix
from screenmine.v1.mining_service_pb2 import Job, Recording
from screenmine.v1.storage_pb2 import StoredJob

ID = "[a-z0-9][a-z0-9-]{0,62}"
ALL = "**"
"""As rclone spells it, to which deploy/backup.sh hands the notes of what was erased."""


def ids(name: str, *collections: str) -> tuple[str, ...]:
    """The ids in a resource's name. Only what has passed here becomes part of a key."""
    if match := re.fullmatch("/".join(f"{collection}/({ID})" for collection in collections), name):
        return match.groups()
    form = "/".join(f"{collection}/ID" for collection in collections)
    raise InputError(
        f"{name[:200]!r} is not {form}, with ids of up to 63 lower-case letters, digits and hyphens"
    )


def erase(*doomed: tuple[Bucket, str]) -> None:
    """Erases each key, in order, or the whole of its bucket for `ALL`. A note of them is stored first."""
    keys = "".join(f"/{bucket.prefix}{key}\n" for bucket, key in doomed)
    replace(doomed[0][0], prefix="erased/")[uuid4().hex] = keys.encode()
    for bucket, key in doomed:
        if key == ALL:
            bucket.clear()
        else:
            del bucket[key]


@dataclass(frozen=True)
class Tenant:
    root: Bucket
    name: str

    def shelf(self, collection: str) -> Bucket:
        return self.root.under(f"tenants/{self.name}/{collection}/")

    @property
    def running(self) -> Bucket:
        return self.root.under(f"running/{self.name}/")


@dataclass(frozen=True)
class RecordingPlace:
    tenant: Tenant
    id: str

    @classmethod
    def named(cls, tenant: Tenant, name: str) -> Self:
        return cls(tenant, *ids(name, "recordings"))

    @property
    def name(self) -> str:
        return f"recordings/{self.id}"

    @property
    def data(self) -> Bucket:
        return self.tenant.shelf("data").under(f"{self.id}/")

    @property
    def screenshots(self) -> Bucket:
        return self.data.under("screenshots/")

    @property
    def work(self) -> Bucket:
        return self.data.under("work/")

    @property
    def jobs(self) -> Bucket:
        return self.tenant.shelf("jobs").under(f"{self.id}/")

    def exists(self) -> bool:
        return self.id in self.tenant.shelf("recordings")

    def record(self) -> Recording | None:
        content = self.tenant.shelf("recordings").get(self.id)
        return None if content is None else Recording.FromString(content)

    def holders(self) -> dict[str, Bucket]:
        """Where each screenshot lies, by its SHA-256: here, or with one of the parts."""
        parts = record.parts if (record := self.record()) else []
        places = [self.named(self.tenant, name) for name in parts] or [self]
        return {sha256: place.screenshots for place in places for sha256 in place.screenshots}

    def erase(self) -> None:
        """With the recordings that were joined from it."""
        # First, so that a join which comes too late to be seen here finds its part gone.
        erase((self.tenant.shelf("recordings"), self.id))
        for whole in [RecordingPlace(self.tenant, key) for key in self.data.under("joined/")]:
            if (record := whole.record()) and self.name in record.parts:
                whole.erase()
        erase((self.jobs, ALL), (self.tenant.running.under(f"{self.id}/"), ALL), (self.data, ALL))


@dataclass(frozen=True)
class JobPlace:
    recording: RecordingPlace
    id: str

    @classmethod
    def named(cls, tenant: Tenant, name: str) -> Self:
        recording, job = ids(name, "recordings", "jobs")
        return cls(RecordingPlace(tenant, recording), job)

    @property
    def name(self) -> str:
        return f"{self.recording.name}/jobs/{self.id}"

    @property
    def marker(self) -> str:
        """Its key among the tenant's running jobs."""
        return f"{self.recording.id}/{self.id}"

    def record(self) -> StoredJob | None:
        content = self.recording.jobs.get(self.id)
        return None if content is None else StoredJob.FromString(content)

    def own(self, spec: str) -> Bucket:
        """What its tasks store for it alone, its `spec`, and its `end` if it failed or was cancelled."""
        return self.recording.work.under(own_prefix(spec))

    def end(self, spec: str, how: Job) -> None:
        """A job ends once."""
        own = self.own(spec)
        if "end" not in own and "result" not in own:
            own["end"] = how.SerializeToString()

    def erase(self, spec: str) -> None:
        running = self.recording.tenant.running
        erase((self.recording.jobs, self.id), (running, self.marker), (self.own(spec), ALL))

    def survives(self, spec: str) -> bool:
        """Whether it still exists. If not, what was stored for it while it was being deleted is erased."""
        if (record := self.record()) and record.spec == spec:
            return True
        if self.recording.exists():
            self.own(spec).clear()
        else:
            self.recording.erase()
        return False
