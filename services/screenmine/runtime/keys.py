"""Under which key each object of a job is stored."""

import hashlib

from screenmine.v1.job_pb2 import JobSpec


def digest(*parts: str | bytes) -> str:
    """128 bits that depend on every part, and on where one part ends and the next begins."""
    hashes = (hashlib.sha256(part.encode() if isinstance(part, str) else part).digest() for part in parts)
    return hashlib.sha256(b"".join(hashes)).hexdigest()[:32]


def own_prefix(job: str) -> str:
    return f"job-{job}-"


class Keys:
    """What is read from screenshots is named by its exact inputs, so any job may reuse it.

    The rest is named by the job, and its keys start with `own`.
    """

    def __init__(self, job: JobSpec) -> None:
        self._classifier, self._reader = job.fingerprints["classification"], job.fingerprints["ocr"]
        chunks = digest(job.fingerprints["detection"], *(chunk.key for chunk in job.chunks))
        self.inventory = f"read-inventory-{chunks}"
        self.batches = f"read-batches-{chunks}"
        self.reading = f"read-screens-{digest(chunks, self._classifier, self._reader)}"
        self.own = own_prefix(job.id)
        self.discovery = f"{self.own}discovery"
        self.activities = f"{self.own}activities"
        self.points = f"{self.own}points"
        self.result = f"{self.own}result"

    def detections(self, chunk: str) -> str:
        return f"read-detections-{chunk}"

    def crops(self, batch: str) -> str:
        return f"read-crops-{batch}"

    def classes(self, batch: str) -> str:
        return f"read-classes-{digest(batch, self._classifier)}"

    def texts(self, batch: str) -> str:
        return f"read-texts-{digest(batch, self._classifier, self._reader)}"

    def extraction(self, activity: str) -> str:
        return f"{self.own}extraction-{digest(activity)}"

    def table(self, point: str) -> str:
        return f"{self.own}table-{digest(point)}"

    def decision(self, point: str) -> str:
        return f"{self.own}decision-{digest(point)}"
