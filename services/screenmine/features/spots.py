"""Finds the elements that have no caption, by where they usually stand."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from screenmine.features.anchors import OPTIONAL_SHARE, remoteness
from screenmine.features.pages import Page
from screenmine.layout import Box, Element
from screenmine.layout.elements import WORDED, centre, distance
from screenmine.layout.geometry import NONE
from screenmine.v1.fields_pb2 import Place
from screenmine.v1.screen_pb2 import ELEMENT_TYPE_BUTTON

SLACK_EMS = 0.8
"""How far an element may stand from its usual place: less than the distance from one line to the next."""
NEAR_ANCHORS = 8
"""Of the anchors nearest to an element, the one that it moves with is among so many."""
MOST_WORDS = 4
"""A longer line is prose, which is read for its words wherever it stands."""
MOST_SPOTS = 120


def find(page: Page, place: Place) -> tuple[Box | None, int]:
    """The place's box, unless it is out of sight, and the element that stands in it."""
    if not (box := page.box_of(place)):
        return None, NONE
    slack, middle = SLACK_EMS * page.em, centre(box)[1]
    for _, index in page.layout.between(middle - slack, middle + slack):
        left, _, right, _ = (each := page.elements[index]).box
        fitting = (each.type in WORDED) == place.worded and index not in page.fixed
        covers = place.worded and 2 * (min(right, box[2]) - max(left, box[0])) > box[2] - box[0]
        if fitting and (covers or min(_sideways(left - box[0], right - box[2])) <= slack):
            return box, index
    # The same text may be boxed with the input round it, or with its caption.
    around = (at for at in page.filled_inputs if distance(page.elements[at].box, centre(box)) <= 0)
    return box, next(around, NONE) if place.worded else NONE


def _sideways[Shift: (float, NDArray[np.float64])](left: Shift, right: Shift) -> tuple[Shift, Shift, Shift]:
    """Text of any length keeps its left edge, its right edge or its middle."""
    return abs(left), abs(right), abs(left + right) / 2


def fit(pages: Sequence[Page], taken: Mapping[Page, set[int]]) -> list[Place]:
    """Each loose element votes for its offset from every anchor nearby, and the steadiest offsets win."""
    ballots = [_ballots(page, taken[page], number) for number, page in enumerate(pages) if page.fixed]
    if not ballots or not len(votes := np.concatenate(ballots)):
        return []
    _, voter = np.unique(votes[:, 0], return_inverse=True)
    anchor, worded, remote, boxes = votes[:, 1], votes[:, 2], votes[:, 3], votes[:, 4:]
    line = np.round((boxes[:, 1] + boxes[:, 3]) / 2)
    offers: list[tuple[int, float, int]] = []
    for edge in (boxes[:, 0], boxes[:, 2]):
        cell = ((anchor * 2 + worded) * 1000 + line) * 1000 + np.round(edge)
        _, first, counts = np.unique(cell, return_index=True, return_counts=True)
        offers += zip((-counts).tolist(), remote[first].tolist(), first.tolist(), strict=True)

    least = max(2, OPTIONAL_SHARE * len(pages))
    free = np.ones(voter.max() + 1, bool)
    places: list[Place] = []
    for count, _, vote in sorted(offers):
        if -count < least or len(places) == MOST_SPOTS:
            break
        if free[voter[vote]]:
            rivals = np.flatnonzero((anchor == anchor[vote]) & (worded == worded[vote]) & free[voter])
            left, top, right, bottom = (boxes[rivals] - boxes[vote]).T
            agree = rivals[
                np.maximum(np.min(_sideways(left, right), axis=0), abs(top + bottom) / 2) <= SLACK_EMS
            ]
            if len(agree) >= least:
                free[voter[agree]] = False
                box = np.median(boxes[agree], axis=0).tolist()
                places.append(Place(anchor=int(anchor[vote]), box=box, worded=bool(worded[vote])))
    return places


def _ballots(page: Page, taken: set[int], number: int) -> NDArray[np.float64]:
    """A row for each loose element and nearby anchor: those two, whether worded, how far, and where."""
    loose = [
        index
        for index, each in enumerate(page.elements)
        if not (index in taken or index in page.fixed or index in page.hints)
        and (not page.layout.listed[index] or page.layout.left[index] in page.fixed)
        and (_is_brief(each) or page.layout.above[index] in page.fixed)
        and not (each.type == ELEMENT_TYPE_BUTTON and index in page.anchor_of)
    ]
    fixed = sorted(page.fixed)
    own, theirs = page.layout.boxes[loose, None], page.layout.boxes[fixed]
    remote = remoteness(page, loose, fixed)
    nearest = np.argsort(remote, axis=1, kind="stable")[:, :NEAR_ANCHORS]
    element, anchor = np.repeat(np.arange(len(loose)), nearest.shape[1]), nearest.ravel()
    return np.column_stack(
        [
            element + number * 2**16,
            np.array([page.anchor_of[index] for index in fixed])[anchor],
            np.array([page.elements[index].type in WORDED for index in loose])[element],
            remote[element, anchor],
            (own[element, 0] - np.tile(theirs[anchor, :2], 2)) / page.em,
        ]
    ).astype(np.float64)


def _is_brief(element: Element) -> bool:
    return element.text.count(" ") < MOST_WORDS
