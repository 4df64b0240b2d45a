"""Finds out which screenshot of a chunk kills its worker, by noting each before it is decoded."""

from collections import Counter

from screenmine.cluster.bucket import Bucket
from screenmine.runtime.workspace import Workspace
from screenmine.v1.job_pb2 import JobSpec, ScreenshotDigest

STRIKES = 3
"""How many workers must die on one screenshot before it is set aside. Once or twice may be chance."""


class Suspects:
    """Each delivery of the task has one note, so a worker that starts over after an outage blames nothing."""

    def __init__(self, own: Bucket, chunk: str, delivery: int) -> None:
        self._notes, self._chunk, self._delivery = own.under(f"suspect-{chunk}-"), chunk, delivery
        self.blamed = [self._notes[earlier].decode() for earlier in self._notes if int(earlier) < delivery]

    def watch(self, work: Workspace) -> Workspace:
        job = JobSpec(id=work.job.id, options=work.job.options, fingerprints=work.job.fingerprints)
        job.chunks.extend(chunk for chunk in work.job.chunks if chunk.key == self._chunk)
        strikes = Counter(self.blamed)
        for screenshot in job.chunks[0].screenshots:
            if strikes[screenshot.sha256] >= STRIKES:
                screenshot.problem = f"it was set aside after {STRIKES} workers had died on it"

        def noted(screenshot: ScreenshotDigest) -> bytes:
            content = work.screenshot(screenshot)
            self._notes[str(self._delivery)] = screenshot.sha256.encode()
            return content

        return Workspace(job, work.store, noted, work.networks, work.settings)
