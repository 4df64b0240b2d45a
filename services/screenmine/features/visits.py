"""What the operator had seen by the end of one visit, without what the operator did to it."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from screenmine.features.fields import NOWHERE, Content
from screenmine.features.pages import Page
from screenmine.layout.elements import INPUTS, LINES, SWITCHES, WORDED, distance, elements_of, pointer
from screenmine.layout.geometry import NONE
from screenmine.v1.log_pb2 import EVENT_TYPE_KEYSTROKE, EVENT_TYPE_SCROLL, Event
from screenmine.v1.screen_pb2 import ELEMENT_TYPE_BUTTON, Screen

RELOADED_SHARE, RELOADED_TEXTS = 0.4, 3
"""Where this share of the data, and so many texts, are new, the screen has turned to another record."""
NARROWED_SHARE = 0.7
"""Where this share of the data has gone, a search has narrowed a list to a record that it showed before."""
SCROLLED_ANCHORS = 3
HINT_SHARE = 0.04
"""So much of a screen's text changes with the pointer and the clock alone."""


def telling(shown: Sequence[tuple[Event, Screen]], pick: Event | None) -> list[tuple[Event, Screen]]:
    """Leaves out the screenshots that bring nothing but what the operator typed, ticked or pointed at.

    A last click on a line of text is kept all the same, since it may pick a row. What stood in the place of
    a search's result is about another record.
    """
    kept: list[tuple[Event, Screen]] = []
    seen, last, scrolled, typed, view = set[str](), set[str](), False, False, 0
    for event, screen in shown:
        texts = set(screen.texts[:])
        changed = max(len(texts - seen), len(last - texts)) >= max(RELOADED_TEXTS, HINT_SHARE * len(texts))
        if typed and len(kept) > view and _replaces(screen, kept[-1][1], shown[-1][1]):
            kept[view:] = [(event, screen)]
        elif not seen or scrolled or changed or (event is shown[-1][0] and _picks(event, screen)):
            kept.append((event, screen))
        seen, last = (set(), set()) if event is pick else (seen | texts, texts)
        scrolled, typed = event.type == EVENT_TYPE_SCROLL, event.type == EVENT_TYPE_KEYSTROKE
        view = len(kept) if scrolled or event is pick else view
    return kept


def _replaces(screen: Screen, earlier: Screen, final: Screen) -> bool:
    """Whether some lines of text have given way to others for good."""
    new, old, last = (
        {text for text, kind in zip(each.texts[:], each.types[:], strict=True) if kind in LINES}
        for each in (screen, earlier, final)
    )
    return min(len(old - new - last), len((new & last) - old)) >= RELOADED_TEXTS


def _picks(event: Event, screen: Screen) -> bool:
    if not (point := pointer(event)):
        return False
    controls = (each.box for each in elements_of(screen) if each.type in INPUTS | {ELEMENT_TYPE_BUTTON})
    return all(distance(box, point) for box in controls)


def merge(
    pages: Sequence[Page],
    locate: Callable[[Page], dict[str, Content]],
    choice: Event | None,
    pick: Event | None,
) -> dict[str, Content]:
    """Each field as it was first seen, since later changes are the operator's own.

    What turns up later counts too. Where the visit ends in a `choice`, it does so only by scrolling or
    with a caption of its own: anything else may be a menu or a message that the choice brought up.
    """
    merged: dict[str, Content] = {}
    if pages[0].event is pick:  # All but the picked row is about other records.
        merged = {key: content for key, content in locate(pages[0]).items() if key.endswith("/clicked")}
        pages = pages[1:]
    scrolled = [False, *(_scrolled(*pair) for pair in pairwise(pages))]
    start = len(pages) - 1
    while start > 0 and (scrolled[start] or not _reloaded(pages[start - 1], pages[start:])):
        start -= 1

    for number, page in enumerate(pages):
        contents = locate(page)
        for key, content in (
            _under_the_pointer(page, contents) if page.event is choice else contents
        ).items():
            if key.endswith("/clicked"):
                if page.event is not choice and not (pick and key in merged):
                    merged[key] = content
            elif number < start:
                continue
            elif key not in merged:
                merged[key] = content
            elif key == "prose":
                merged[key] = _continued(merged[key], content) if scrolled[number] else merged[key]
            elif (
                content.elements and not (first := merged[key]).elements and (scrolled[number] or not choice)
            ):
                merged[key] = content
                content.again = [first] * bool(first.place and scrolled[number])
            elif (
                (content.elements or content.place)
                and not _is_editable(content)
                and content not in merged[key].again
            ):
                merged[key].again.append(content)
    return merged


def _is_editable(content: Content) -> bool:
    return any(each.type in INPUTS | SWITCHES for each in content.elements)


def _under_the_pointer(page: Page, contents: Mapping[str, Content]) -> dict[str, Content]:
    """What the choice is made on is there and enabled, but the pointer may hide or change what it says."""
    target = page.layout.target != NONE and page.elements[page.layout.target]
    return {
        key: Content(page.event, [target._replace(unread=True, enabled=True)])
        if target and each.elements == [target]
        else each
        for key, each in contents.items()
    }


def _continued(text: Content, more: Content) -> Content:
    known = {each.text for each in text.elements}
    lines = (each._replace(box=NOWHERE) for each in more.elements if each.text not in known)
    return Content(text.event, [*text.elements, *lines])


def _scrolled(before: Page, after: Page) -> bool:
    """By the wheel, or by a click that makes the page jump so that other wording is in view."""
    pairs = zip(before.found, after.found, strict=True)
    changed = sum((was in before.fixed) != (now in after.fixed) for was, now in pairs)
    return before.event.type == EVENT_TYPE_SCROLL or changed >= SCROLLED_ANCHORS


def _reloaded(before: Page, later: Sequence[Page]) -> bool:
    """Whether other data came, and stayed: a list that drops down goes away again."""
    old, new = _data(before), _data(later[0]) & _data(later[-1])
    lost, gained = old - _data(later[0]) - _data(later[-1]), new - old
    if len(lost) >= max(RELOADED_TEXTS, NARROWED_SHARE * len(old)):
        return True
    return len(gained) >= RELOADED_TEXTS and (
        len(lost) >= RELOADED_SHARE * len(old) or len(gained) > 2 * len(old)
    )


def _data(page: Page) -> set[str]:
    return {
        each.text
        for at, each in enumerate(page.elements)
        if each.type in WORDED and not (at in page.fixed or at in page.hints)
    } - {""}
