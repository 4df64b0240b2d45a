"""Boxes as rows of left, top, right and bottom, and what every detector takes and gives."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from screenmine.images import Screenshot

Pixels: TypeAlias = NDArray[np.uint8]
Mask: TypeAlias = NDArray[np.bool_]
Boxes: TypeAlias = NDArray[np.int64]


class Found(NamedTuple):
    boxes: Boxes
    kinds: NDArray[np.int64]
    """The `CropKind` of each box."""


Finder: TypeAlias = Callable[[Screenshot, Mask], Found]
"""Finds at least those elements of a screenshot that touch the marked cells."""


def areas(boxes: Boxes) -> NDArray[np.int64]:
    return (boxes[:, 2] - boxes[:, 0]) * (boxes[:, 3] - boxes[:, 1])


def shared_areas(these: Boxes, those: Boxes) -> NDArray[np.int64]:
    """The area that each of these has in common with each of those."""
    widths = np.minimum.outer(these[:, 2], those[:, 2]) - np.maximum.outer(these[:, 0], those[:, 0])
    heights = np.minimum.outer(these[:, 3], those[:, 3]) - np.maximum.outer(these[:, 1], those[:, 1])
    return np.asarray(np.maximum(widths, 0) * np.maximum(heights, 0))


def united(boxes: Boxes, groups: NDArray[np.int64]) -> Boxes:
    """The box round each group, in the order of the groups' numbers."""
    order = np.argsort(groups, kind="stable")
    starts = np.flatnonzero(np.diff(groups[order], prepend=-1))
    ordered = boxes[order]
    return np.hstack(
        [np.minimum.reduceat(ordered[:, :2], starts), np.maximum.reduceat(ordered[:, 2:], starts)]
    )


def linked_groups(links: Mask) -> NDArray[np.int64]:
    """Gives the same number to all items that a chain of links joins. `links` is a square matrix."""
    first, second = np.nonzero(links | links.T)
    groups = np.arange(len(links))
    while (groups[first] != groups[second]).any():
        np.minimum.at(groups, first, groups[second])
        groups = groups[groups]
    return groups
