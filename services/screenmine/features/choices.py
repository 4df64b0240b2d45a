"""Groups radios, so that a rule can say which one is chosen."""

from collections.abc import Iterator, Sequence

from screenmine.features import slots
from screenmine.features.anchors import wording
from screenmine.features.pages import Page
from screenmine.layout.geometry import NONE, ROW_GAP_EMS
from screenmine.v1.fields_pb2 import Choice, Slot
from screenmine.v1.screen_pb2 import ELEMENT_TYPE_RADIO

EXCLUSIVE_SHARE = 0.9
"""At most one radio of a group is checked on this share of the screenshots; the rest were misread."""


def fit(pages: Sequence[Page], form_slots: Sequence[Slot]) -> Iterator[tuple[Choice, int | None]]:
    """Each group of neighbouring radios that exclude one another, with the anchor that captions it."""
    radios: dict[int, dict[Page, int]] = {}
    for number, slot in enumerate(form_slots):
        seen = {
            page: at for page in pages if slot.side == "before" and (at := slots.find(page, slot)) != NONE
        }
        if 2 * sum(page.elements[index].type == ELEMENT_TYPE_RADIO for page, index in seen.items()) > len(
            seen
        ):
            radios[number] = seen

    groups: list[list[int]] = []
    for number in radios:
        group = next((each for each in groups if _belongs(radios[number], [radios[at] for at in each])), None)
        if group is None:
            groups.append(group := [])
        group.append(number)
    for group in groups:
        if len(group) > 1:
            names = [wording(form_slots[number].anchor, pages) for number in group]
            page = next(iter(radios[group[0]]))
            first = min(
                (radios[number][page] for number in group if page in radios[number]),
                key=lambda at: sum(page.elements[at].box),
            )
            yield Choice(slots=group, names=names), _caption(page, first)


def _belongs(radio: dict[Page, int], group: Sequence[dict[Page, int]]) -> bool:
    pages = [page for page in radio if all(page in other for other in group)]
    if not pages or not any(_adjoin(pages[0], radio[pages[0]], other[pages[0]]) for other in group):
        return False
    exclusive = sum(sum(page.elements[each[page]].checked for each in (radio, *group)) <= 1 for page in pages)
    return exclusive >= EXCLUSIVE_SHARE * len(pages)


def _adjoin(page: Page, a: int, b: int) -> bool:
    layout = page.layout
    for first, second in ((a, b), (b, a)):
        stacked = layout.below[first] == second and layout.gap(first, second) <= ROW_GAP_EMS
        if stacked or (layout.right[first] != NONE and layout.right[layout.right[first]] == second):
            return True
    return False


def _caption(page: Page, radio: int) -> int | None:
    """The nearest anchor above the first radio, or before it."""
    left, top, _, bottom = page.elements[radio].box

    def cost(index: int) -> float:
        box, gap = page.elements[index].box, page.layout.gap(index, radio)
        if box[3] <= top + 1 and abs(box[0] - left) <= 2 * page.em:
            return gap * slots.UNDER_COST
        return gap if box[2] <= left and box[1] < bottom and box[3] > top else float("inf")

    nearest = min(page.fixed, key=cost, default=NONE)
    return page.anchor_of[nearest] if nearest != NONE and cost(nearest) <= slots.AFTER_EMS else None
