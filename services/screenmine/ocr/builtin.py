"""The reader that ships in the wheel: Latin script, by CTC."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from screenmine.networks import Network
from screenmine.ocr.alphabet import ALPHABET, BLANK, FOREIGN
from screenmine.ocr.transcript import Transcript

NAME = "builtin"
BATCH_WIDTH = 2048
"""The summed width of the strips in one call, in pixels. More would overflow the processor's cache."""
SURE_OF_LINE = 0.8
"""The least mean probability of a line's characters."""
SURE_OF_DIGIT = 0.5
"""The least probability of each digit: one wrong digit is another amount, where one wrong letter is a typo."""

_SYMBOLS = np.array(list(ALPHABET))
_DIGITS = np.array([symbol in "0123456789" for symbol in ALPHABET])


def transcribe(network: Network, strips: Sequence[NDArray[np.uint8]]) -> list[Transcript]:
    transcripts: dict[int, Transcript] = {}
    for batch in _batches(strips):
        symbols = network(np.stack([strips[index] for index in batch]))
        transcripts.update(zip(batch, map(decode, symbols), strict=True))
    return [transcripts[index] for index in range(len(strips))]


def decode(symbols: NDArray[np.float32]) -> Transcript:
    """Follows the likeliest symbol of each frame; `symbols` is frames x alphabet."""
    path = symbols.argmax(axis=1)
    frames = np.flatnonzero((path != ALPHABET.index(BLANK)) & (path != np.append(-1, path[:-1])))
    if not len(frames):
        return Transcript("", sure=True)
    codes = path[frames]
    # A character that straddles two frames splits its probability between them.
    around = np.zeros((len(symbols) + 2, len(codes)), np.float32)
    around[1:-1] = symbols[:, codes]
    beliefs = np.minimum(around[frames + [[0], [1], [2]], np.arange(len(codes))].sum(axis=0), 1)
    text = " ".join("".join(_SYMBOLS[codes]).split())
    sure = beliefs.mean() >= SURE_OF_LINE and beliefs[_DIGITS[codes]].min(initial=1) >= SURE_OF_DIGIT
    return Transcript(text, sure=bool(sure) and FOREIGN not in text)


def _batches(strips: Sequence[NDArray[np.uint8]]) -> Iterator[list[int]]:
    by_width = defaultdict(list)
    for index, strip in enumerate(strips):
        by_width[strip.shape[1]].append(index)
    for width, indices in by_width.items():
        size = max(1, BATCH_WIDTH // width)
        yield from (indices[start : start + size] for start in range(0, len(indices), size))
