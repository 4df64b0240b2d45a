"""The reader that ships in the wheel: Latin script, by CTC."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from screenmine.networks import Network
from screenmine.ocr.alphabet import ALPHABET, FOREIGN
from screenmine.ocr.transcript import Transcript

NAME = "builtin"
BATCH_WIDTH = 2048
"""The summed width of the strips in one call, in pixels. More would overflow the processor's cache."""
CLEAR = 0.5
"""The probability from which a symbol outweighs all others together."""
FAINT = 0.3
"""The probability from which a character is written at all; the rest may be shared among rivals."""
SURE_OF_LINE = 0.8
"""The least mean probability of a line's characters."""
SURE_OF_DIGIT = 0.5
"""The least probability of each digit: a wrong digit is another amount; a wrong letter is only a typo."""

_SYMBOLS = np.array(list(ALPHABET))
_DIGITS = np.array([symbol in "0123456789" for symbol in ALPHABET])


def transcribe(network: Network, strips: Sequence[NDArray[np.uint8]]) -> list[Transcript]:
    transcripts: dict[int, Transcript] = {}
    for batch in _batches(strips):
        symbols = network(np.stack([strips[index] for index in batch]))
        transcripts.update(zip(batch, map(decode, symbols), strict=True))
    return [transcripts[index] for index in range(len(strips))]


def decode(symbols: NDArray[np.float32]) -> Transcript:
    """Reads frames x alphabet.

    The network may spread a wide letter over several frames, so that the blank wins each of them. The belief
    in a character is therefore summed over the run of frames in which only the blank can be likelier.
    """
    codes = symbols[:, 1:].argmax(axis=1) + 1
    chances = symbols[np.arange(len(codes)), codes]
    before, after = np.append(0, chances[:-1]), np.append(chances[1:], 0)
    # A trough parts the letters of "ll".
    troughs = (chances < CLEAR) & (chances <= before) & (chances < after)
    starts = np.flatnonzero((codes != np.append(0, codes[:-1])) | troughs)
    beliefs = np.minimum(np.add.reduceat(chances, starts), 1)
    codes, beliefs = codes[starts][beliefs >= FAINT], beliefs[beliefs >= FAINT]
    # A faint letter beside its twin is an echo of it, and a faint space would split a word or a number.
    echoes = (codes == np.append(0, codes[:-1])) | (codes == np.append(codes[1:], 0))
    written = (beliefs >= CLEAR) | ~(echoes | (codes == ALPHABET.index(" ")))
    codes, beliefs = codes[written], beliefs[written]
    if not len(codes):
        return Transcript("", sure=True)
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
