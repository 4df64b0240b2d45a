"""What tells one screen from another."""

from collections import Counter

from screenmine.layout.labels import fold
from screenmine.layout.phrases import shows
from screenmine.review.mining import Outcome

OFFERED_TEXTS = 10


def sides(now: Outcome, row: int, text: str) -> tuple[list[int], list[int]]:
    """The screenshots of an event's screen that show the text, and those that do not."""
    screen, pictured = now.screen_at(row), now.discovered.screens
    rows = now.screenshots[screen.id] if screen else []
    showing = {each for each in rows if shows(pictured.get(each), text)}
    return [each for each in rows if each in showing], [each for each in rows if each not in showing]


def telling_texts(now: Outcome, row: int) -> list[str]:
    """The texts of a screenshot by which its screen could be split, the most even split first."""
    screen, pictured = now.screen_at(row), now.discovered.screens
    if not screen or row not in pictured:
        return []
    rows = now.screenshots[screen.id]
    counts = Counter(key for each in rows for key in set(map(fold, pictured[each].texts)))
    texts = {fold(text): text for text in pictured[row].texts}
    # What only a few screenshots show is one record's data.
    least = max(2, len(rows) // 10)
    telling = [key for key in texts if len(key) > 2 and least <= counts[key] <= len(rows) - least]
    telling.sort(key=lambda key: abs(2 * counts[key] - len(rows)))
    return [texts[key] for key in telling[:OFFERED_TEXTS]]
