"""The reader that ships in the wheel: Latin script, by CTC."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from screenmine.networks import Network
from screenmine.ocr.alphabet import FOREIGN
from screenmine.ocr.decoding import decode, skips_foreign_word
from screenmine.ocr.transcript import Transcript

NAME = "builtin"
BATCH_WIDTH = 2048
"""The summed width of the strips in one call, in pixels. More would overflow the processor's cache."""


def transcribe(network: Network, strips: Sequence[NDArray[np.uint8]]) -> list[Transcript]:
    transcripts: dict[int, Transcript] = {}
    for batch in _batches(strips):
        for index, symbols in zip(batch, network(np.stack([strips[index] for index in batch])), strict=True):
            skipped = skips_foreign_word(strips[index], symbols)
            transcripts[index] = Transcript(FOREIGN, sure=False) if skipped else decode(symbols)
    return [transcripts[index] for index in range(len(strips))]


def _batches(strips: Sequence[NDArray[np.uint8]]) -> Iterator[list[int]]:
    by_width = defaultdict(list)
    for index, strip in enumerate(strips):
        by_width[strip.shape[1]].append(index)
    for width, indices in by_width.items():
        size = max(1, BATCH_WIDTH // width)
        yield from (indices[start : start + size] for start in range(0, len(indices), size))
