"""Where everything lies in the bucket, which is the one source of truth.

    tokens/ID
    running/TENANT/RECORDING/JOB                    the jobs for the gateway's timer to look at
    tenants/TENANT/routines/ID
    tenants/TENANT/recordings/ID
    tenants/TENANT/jobs/RECORDING/ID
    tenants/TENANT/data/RECORDING/outline
    tenants/TENANT/data/RECORDING/screenshots/SHA256
    tenants/TENANT/data/RECORDING/work/KEY          the store that the plan and the tasks see

What has no record under recordings/ or jobs/ does not exist, and whoever finds its data erases it.
"""

import re
from dataclasses import dataclass
from typing import Self

from screenmine.cluster.bucket import Bucket
from screenmine.errors import InputError
from screenmine.runtime.keys import own_prefix
from screenmine.v1.mining_service_pb2 import Job
from screenmine.v1.storage_pb2 import StoredJob

ID = "[a-z0-9][a-z0-9-]{0,62}"


def ids(name: str, *collections: str) -> tuple[str, ...]:
    """The ids in a resource's name. Only what has passed here becomes part of a key."""
    if match := re.fullmatch("/".join(f"{collection}/({ID})" for collection in collections), name):
        return match.groups()
    form = "/".join(f"{collection}/ID" for collection in collections)
    raise InputError(
        f"{name[:200]!r} is not {form}, with ids of up to 63 lower-case letters, digits and hyphens"
    )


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

    def erase(self) -> None:
        del self.tenant.shelf("recordings")[self.id]
        self.jobs.clear()
        self.tenant.running.under(f"{self.id}/").clear()
        self.data.clear()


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

    def survives(self, spec: str) -> bool:
        """Whether it still exists. If not, what was stored for it while it was being deleted is erased."""
        if (record := self.record()) and record.spec == spec:
            return True
        if self.recording.exists():
            self.own(spec).clear()
        else:
            self.recording.erase()
        return False
