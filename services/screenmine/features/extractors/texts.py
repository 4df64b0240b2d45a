"""Text as one of a few categories, or as the words in it."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from math import log2

from screenmine.features.extractors import dates, numbers
from screenmine.features.extractors.probes import BLANK, UNKNOWN, UNREAD, Cell, Reader, flag, of_text, probe
from screenmine.features.fields import NOWHERE, Content, Field, Shape
from screenmine.layout.labels import Spelling, fold, gist, respellings, slug
from screenmine.layout.templates import checksum
from screenmine.v1.fields_pb2 import Probe
from screenmine.v1.table_pb2 import FEATURE_KIND_CATEGORY, FEATURE_KIND_TEXT, SIGHT_SEEN

MOST_CATEGORIES = 16
ONE_OFF_SHARE = 0.12
"""Where more of the values than this are seen only once, more will come: the field has no closed list."""
FREQUENT_SHARE, FREQUENT_TIMES = 0.12, 3
"""A value of an open list may decide if it is this frequent. A name or an identifier is not."""
LOOSE_BITS = 2
"""From this many extra bits on, a field with an open list of values is only a piece of some text."""
WORD_SHARE, WORD_TIMES = 0.05, 3
MOST_WORDS = 120
FEWEST_NAMES, NAMED_SHARE = 5, 0.65
FEW_AMOUNTS = 6
"""Numbers with no more values than this may be codes, such as `Class 2`."""

_CODE = re.compile(r"\d+|\b\w\w?\b")
_PERSONAL = re.compile(r"\w@\w|\d{5}|\d{3}[ -]\d{3}")


def fit(field: Field, samples: Sequence[Content]) -> Iterator[Probe]:
    texts = [each.text for each in samples if each.text and not each.unread]
    if len({each.text for each in samples}) < 2 or not texts or field.shape in (Shape.ROWS, Shape.SCREEN):
        return
    if field.shape in (Shape.PROSE, Shape.COLUMN):
        yield from _mentions(field, samples)
        return
    values = _values(texts)
    if field.shape is Shape.WORDING and len({re.sub(r"\D", "", value) for value in values}) == 1:
        return  # Wording varies only in its numbers; all else is misreading.
    if dates.convention(texts) or (len(values) > FEW_AMOUNTS and any(numbers.quantities(texts))):
        return
    one_offs = sum(count == 1 for count in values.values())
    personal = any(map(_PERSONAL.search, values)) or _are_names(values)
    closed = len(values) <= MOST_CATEGORIES and one_offs <= max(1, ONE_OFF_SHARE * len(texts))
    if closed and not personal:
        category = probe(field, "value", FEATURE_KIND_CATEGORY, "category", bits=field.shape is Shape.WORDING)
        category.feature.categories.extend(value for value, count in values.items() if count > 1)
        yield category
        return
    yield probe(field, "text", FEATURE_KIND_TEXT, "text")
    if field.shape is Shape.VALUE and not _are_names(values):
        least = max(FREQUENT_TIMES, FREQUENT_SHARE * len(texts))
        frequent = [
            value for value, count in values.items() if count >= least and not _PERSONAL.search(value)
        ]
        for value in frequent if field.extra_bits < LOOSE_BITS else ():
            bits = log2(len(frequent)) + 0.5
            yield flag(field, f"is-{slug(value)}", f"is {value}", f"is not {value}", "is", value, bits=bits)
        if sum(text.count(" ") for text in texts) >= 2 * len(texts) or not personal:
            yield from _mentions(field, samples)


def _are_names(values: Collection[str]) -> bool:
    """People's names are capitalised pairs of words, and unlike a product range's they rarely start alike."""
    pairs = [words for value in values if 2 <= len(words := value.split()) <= 3 and value.istitle()]
    return len({words[0] for words in pairs}) >= max(FEWEST_NAMES, NAMED_SHARE * len(values))


def _values(texts: Sequence[str]) -> dict[str, int]:
    """How often each value occurs, the most frequent first, with OCR's slips put right."""
    counts = Counter(texts)
    spelt: dict[str, str] = {}
    folded: Counter[str] = Counter()
    for text, count in counts.most_common():
        spelt.setdefault(gist(text), text)
        folded[gist(text)] += count
    for slip, meant in respellings(folded).items():
        if meant in folded and _codes(spelt[slip]) == _codes(spelt[meant]):
            folded[meant] += folded.pop(slip)
    return {spelt[key]: count for key, count in folded.most_common()}


def _codes(text: str) -> list[str]:
    """The parts in which one character makes another value, and is never taken for a slip."""
    return [fold(code) for code in _CODE.findall(text)]


def _mentions(field: Field, samples: Sequence[Content]) -> Iterator[Probe]:
    counts = Counter(word for each in samples for word in each.words)
    least = max(WORD_TIMES, WORD_SHARE * len(samples))
    words = [word for word, count in counts.items() if least <= count <= len(samples) - 2]
    words = sorted(words, key=lambda word: (-min(counts[word], len(samples) - counts[word]), -len(word)))
    for word in words[:MOST_WORDS]:
        true, false = f'mentions "{word}"', f'does not mention "{word}"'
        yield flag(
            field,
            f"mentions-{word}",
            true,
            false,
            "word",
            word,
            bits=1 + log2(min(len(words), MOST_WORDS)) * 0.75,
        )


def reader(probe: Probe) -> Reader:
    match list(probe.arguments):
        case ["word", word]:
            return lambda content: _mention(content, word)
        case ["is", value]:
            equal = _categories([value])
            return lambda content: (
                cell if (cell := equal(content)) is UNREAD else Cell(cell.sight == SIGHT_SEEN)
            )
        case ["category"]:
            return _categories(probe.feature.categories)
    return of_text(lambda text: checksum(gist(text)))


def _mention(content: Content, word: str) -> Cell:
    if word in content.words:
        return Cell(True, box=content.words[word])
    lost = sum(each.unread for each in content.elements) > len(content.elements) / 2
    return UNREAD if lost else Cell(False, box=None if len(content.elements) == 1 else NOWHERE)


def _categories(categories: Sequence[str]) -> Reader:
    index = {gist(value): number for number, value in enumerate(categories)}
    spelling = Spelling(index)

    def read(content: Content) -> Cell:
        if content.unread or not content.text:
            return UNREAD if content.unread else BLANK
        key = gist(content.text)
        number = index.get(spelling(key))
        if number is None or (key not in index and _codes(content.text) != _codes(categories[number])):
            return UNKNOWN
        return Cell(number)

    return read
