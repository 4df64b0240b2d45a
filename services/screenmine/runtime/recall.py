"""Remembers what crops were found to show, since a robot sends much the same screens in every call."""

from collections.abc import Callable, Iterable
from threading import Lock

import xxhash
from cachetools import LRUCache

from screenmine.runtime.tasks import classify
from screenmine.runtime.workspace import Workspace
from screenmine.v1.crops_pb2 import Classes, Crops, Texts

MOST_CROPS = 50_000
"""About 20 MB, and the wording of some hundred screens."""


class Recall:
    """Only the very same pixels from the same tenant count, so no answer depends on the calls before it."""

    def __init__(self) -> None:
        self._known: LRUCache[tuple[str, str, bytes], tuple[bytes, bytes]] = LRUCache(MOST_CROPS)
        self._lock = Lock()

    def fill(self, tenant: str, work: Workspace, batch: str, read: Callable[[Crops, Classes], Texts]) -> None:
        """Stores the classes and the texts of a batch, and runs the models on its new crops alone."""
        crops, method = work.load(work.keys.crops(batch), Crops).crops, work.job.options.methods.ocr
        keys = [(tenant, method, xxhash.xxh3_128_digest(crop.SerializeToString())) for crop in crops]
        with self._lock:
            found = {key: self._known[key] for key in keys if key in self._known}
        new = {key: crop for key, crop in zip(keys, crops, strict=True) if key not in found}
        classes = classify(work, unknown := Crops(crops=new.values()))
        texts = read(unknown, classes)
        texts.ClearField("models")
        found.update(zip(new, zip(_rows(classes), _rows(texts), strict=True), strict=True))
        with self._lock:
            self._known.update({key: found[key] for key in new})
        # Messages that are strung together are one message, with their columns joined.
        work.store[work.keys.classes(batch)] = b"".join(found[key][0] for key in keys)
        work.store[work.keys.texts(batch)] = b"".join(found[key][1] for key in keys)


def _rows[Columns: (Classes, Texts)](message: Columns) -> Iterable[bytes]:
    columns = {field.name: column for field, column in message.ListFields()}
    for row in zip(*columns.values(), strict=True):
        cells = {name: [cell] for name, cell in zip(columns, row, strict=True)}
        yield type(message)(**cells).SerializeToString()
