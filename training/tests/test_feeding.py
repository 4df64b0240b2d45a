from collections import Counter
from itertools import count, islice

import torch

from training.feeding import MOST_USES, feed


def numbered(seed):
    return ([torch.tensor([seed, number])] for number in count())


def fed(workers, batches):
    return [tuple(batch.tolist()) for (batch,) in islice(feed(numbered, 7, workers), batches)]


def test_without_workers_each_batch_is_used_once():
    assert fed(workers=0, batches=3) == [(7, 0), (7, 1), (7, 2)]


def test_each_worker_makes_batches_of_its_own_and_few_are_used_again():
    uses = Counter(fed(workers=2, batches=3000))

    assert {seed for seed, _ in uses} == {7, 8}
    assert len(uses) >= 3000 / MOST_USES
