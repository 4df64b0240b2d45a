"""The revisions of a published routine.

A revision is named by its content, so gateways that publish at once cannot take the same name, and a call
that is repeated adds nothing. A routine that an earlier release stored is its own only revision.
"""

import hashlib
import re
from dataclasses import dataclass
from typing import NamedTuple, Self

from screenmine.cluster.bucket import Bucket
from screenmine.cluster.catalog import ALL, Tenant, erase, ids
from screenmine.cluster.errors import not_found
from screenmine.errors import InputError
from screenmine.v1.routine_pb2 import Routine
from screenmine.v1.routine_service_pb2 import RoutineRevision
from screenmine.v1.storage_pb2 import StoredRevision

DIGITS = 12


class Asked(NamedTuple):
    """The routine that a call is about. One that came with the call has no name and no revision."""

    routine: Routine
    name: str = ""
    revision: str = ""


def revision_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:DIGITS]


def split(name: str) -> tuple[str, str]:
    """`routines/claims@0123456789ab` as the routine's name and the revision, which may be missing."""
    routine, at, revision = name.partition("@")
    if at and not re.fullmatch(f"[0-9a-f]{{{DIGITS}}}", revision):
        raise InputError(f"{name[:200]!r}: a revision is {DIGITS} hexadecimal digits")
    return routine, revision


@dataclass(frozen=True)
class RoutinePlace:
    tenant: Tenant
    id: str

    @classmethod
    def named(cls, tenant: Tenant, name: str) -> Self:
        return cls(tenant, *ids(name, "routines"))

    @property
    def name(self) -> str:
        return f"routines/{self.id}"

    def content(self, revision: str = "") -> bytes:
        """The routine's bytes: those of that revision, or else of the current one."""
        if (current := self._current.get(self.id)) is None:
            raise not_found(self.name)
        if revision in ("", revision_of(current)):
            return current
        if (stored := self._revisions.get(revision)) is None:
            raise not_found(f"{self.name}@{revision}")
        return StoredRevision.FromString(stored).routine

    def publish(self, content: bytes, job: str = "") -> None:
        if (current := self._current.get(self.id)) and revision_of(current) not in self._revisions:
            self._keep(current, self._from_earlier_release(current))
        if revision_of(content) not in self._revisions:
            revision = RoutineRevision(name=f"{self.name}@{revision_of(content)}", job=job)
            revision.create_time.GetCurrentTime()
            self._keep(content, revision)
        self._current[self.id] = content

    def revisions(self) -> list[RoutineRevision]:
        current = self.content()
        found = {key: StoredRevision.FromString(each).revision for key, each in self._revisions.items()}
        if revision_of(current) not in found:
            found[revision_of(current)] = self._from_earlier_release(current)
        found[revision_of(current)].current = True
        return sorted(found.values(), key=lambda each: each.create_time.ToNanoseconds(), reverse=True)

    def erase(self) -> None:
        # The current one goes last, so that a call which is cut short can be made again.
        erase((self._revisions, ALL), (self._current, self.id))

    @property
    def _current(self) -> Bucket:
        return self.tenant.shelf("routines")

    @property
    def _revisions(self) -> Bucket:
        return self.tenant.shelf("revisions").under(f"{self.id}/")

    def _keep(self, content: bytes, revision: RoutineRevision) -> None:
        stored = StoredRevision(revision=revision, routine=content)
        self._revisions[revision_of(content)] = stored.SerializeToString()

    def _from_earlier_release(self, content: bytes) -> RoutineRevision:
        written = self._current.times().get(self.id)
        return RoutineRevision(name=f"{self.name}@{revision_of(content)}", create_time=written)
