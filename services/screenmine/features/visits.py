"""What the operator had seen by the end of one visit, without what the operator did to it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from screenmine.features.fields import Content
from screenmine.features.pages import Page
from screenmine.layout import Element
from screenmine.layout.elements import WORDED
from screenmine.layout.geometry import NONE
from screenmine.v1.log_pb2 import EVENT_TYPE_SCROLL, Event
from screenmine.v1.screen_pb2 import ELEMENT_TYPE_UNSPECIFIED

RELOADED_SHARE, RELOADED_TEXTS = 0.5, 3
"""Where this share of the data, and so many texts, are new, the screen has turned to another record."""
SCROLLED_ANCHORS = 3

NOWHERE = (0, 0, 0, 0)


def merge(
    pages: Sequence[Page], located: Sequence[Mapping[str, Content]], deciding: bool
) -> dict[str, Content]:
    """Each field as it was first seen, since later changes are the operator's own.

    What turns up later counts too. At a decision it does so only by scrolling, or with a caption of its
    own: anything else may be the menu or the message that the choice itself brought up.
    """
    scrolled = [False, *(_scrolled(*pair) for pair in pairwise(pages))]
    start = len(pages) - 1
    while start and (scrolled[start] or not _reloaded(pages[start - 1], pages[start:])):
        start -= 1

    merged = dict(located[start]) if pages else {}
    for contents, moved in zip(located[start + 1 :], scrolled[start + 1 :], strict=True):
        for key, content in contents.items():
            if key not in merged:
                merged[key] = content
            elif (moved or not deciding) and not merged[key].elements:
                merged[key] = content if content.elements else merged[key]
            elif moved and key == "prose":
                known = {each.text for each in merged[key].elements}
                more = (each._replace(box=NOWHERE) for each in content.elements if each.text not in known)
                merged[key] = replace(merged[key], elements=(*merged[key].elements, *more))
    for contents in located[: len(located) - deciding]:
        merged.update((key, each) for key, each in contents.items() if key.endswith("/clicked"))
    if deciding and located:
        merged = {
            key: each
            for key, each in merged.items()
            if not (key.endswith("/clicked") and each is located[-1].get(key))
        }
    return merged


def _scrolled(before: Page, after: Page) -> bool:
    appeared = sum(
        was == NONE and now in after.fixed for was, now in zip(before.found, after.found, strict=True)
    )
    return before.event.type == EVENT_TYPE_SCROLL or appeared >= SCROLLED_ANCHORS


def _reloaded(before: Page, later: Sequence[Page]) -> bool:
    """Whether other data came, and stayed: a list that drops down goes away again."""
    old, new = _data(before), _data(later[0]) & _data(later[-1])
    lost, gained = old - _data(later[0]) - _data(later[-1]), new - old
    return len(gained) >= RELOADED_TEXTS and (
        len(lost) >= RELOADED_SHARE * len(old) or len(gained) > 2 * len(old)
    )


def _data(page: Page) -> set[str]:
    return {
        each.text for at, each in enumerate(page.elements) if each.type in WORDED and at not in page.fixed
    } - {""}


def logged(events: Sequence[Event], deciding: bool) -> dict[str, Content]:
    """The log's own columns. With screenshots, the event that enacts a branch describes the choice itself."""
    contents: dict[str, Content] = {}
    for event in events[: -1 if deciding and events[-1].screenshot else None]:
        values = {f"log/{name}": text for name, text in sorted(event.attributes.items())}
        if not event.screenshot:
            values["entered"] = event.text
        for key, text in values.items():
            if text or key not in contents:
                contents[key] = Content(event, (Element(NOWHERE, ELEMENT_TYPE_UNSPECIFIED, text),))
    return contents
