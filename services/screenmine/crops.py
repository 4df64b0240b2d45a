"""Crops as arrays."""

import numpy as np
from numpy.typing import NDArray

from screenmine.v1.crops_pb2 import Crop

MARGIN = 4
"""Pixels of surroundings on each side of a crop: enough for a border or a clipped descender."""


def pixels(crop: Crop) -> NDArray[np.uint8]:
    """The crop with its margin, as height x width x RGB."""
    return np.frombuffer(crop.pixels, np.uint8).reshape(crop.height, crop.width, 3)
