"""Keeps a GPU supplied with batches, which it uses far faster than one core makes them."""

import gc
import os
import random
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from torch import Tensor
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from training.loop import DEVICE

type Batch = Sequence[Tensor]
type Source = Callable[[int], Iterator[Batch]]
"""Makes endless batches from a seed."""

BATCH_FACTOR = 8 if DEVICE.type == "cuda" else 1
"""On a GPU, a step of these small networks takes about as long for a batch that is this much larger."""
WORKERS = (os.cpu_count() or 1) - 1 if DEVICE.type == "cuda" else 0
"""On a CPU, learning is the slow part, and the training process makes its own batches."""
RECENT = 1000
"""Batches that are kept on the device."""
MOST_USES = 6
"""How often a batch is used on average, at most. More would have the network learn it by heart."""


def feed(source: Source, seed: int, workers: int) -> Iterator[Batch]:
    """The batches of several processes. While no new one is ready, a recent one is used again."""
    if not workers:
        yield from source(seed)
        return
    # Forked workers share the screens that the source has loaded, unless the collector touches them.
    gc.freeze()
    loader = DataLoader(
        _Batches(source, seed),
        batch_size=None,
        num_workers=workers,
        multiprocessing_context="fork",
        pin_memory=DEVICE.type == "cuda",
        in_order=False,
    )
    made, rng = iter(loader), random.Random(seed)
    recent: deque[Batch] = deque(maxlen=RECENT)
    with ThreadPoolExecutor(1) as waiter:
        coming = waiter.submit(next, made)
        while True:
            recent.append([tensor.to(DEVICE, non_blocking=True) for tensor in coming.result()])
            coming = waiter.submit(next, made)
            yield recent[-1]
            for _ in range(MOST_USES - 1):
                if not coming.done():
                    yield rng.choice(recent)


class _Batches(IterableDataset[Batch]):
    def __init__(self, source: Source, seed: int) -> None:
        self._source, self._seed = source, seed

    def __iter__(self) -> Iterator[Batch]:
        worker = get_worker_info()
        assert worker is not None
        # The process that trains must not wait for a core.
        os.nice(10)
        return self._source(self._seed + worker.id)
