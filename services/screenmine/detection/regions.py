"""The detector of the 2024 paper: the top-down, region-based method of Chen et al. (2020).

It floods the screen into blocks of even colour. The shapes that stand on each block are its elements.
"""

import cv2
import numpy as np

from screenmine.detection import outlines
from screenmine.detection.boxes import Found, Mask
from screenmine.images import Screenshot

EVEN = 10
"""Levels by which a pixel may differ from its neighbours and still be flooded with them."""
SMALLEST_BLOCK = 400
"""Pixels. A smaller even region is the inside of a letter or of an icon."""


def find(screenshot: Screenshot, _wanted: Mask) -> Found:
    grey = np.asarray(cv2.cvtColor(screenshot.pixels, cv2.COLOR_RGB2GRAY), np.uint8)
    even = 1 - outlines.steps(grey, EVEN, screenshot.lossy)
    contours, links = cv2.findContours(even, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    blocks = {index for index, contour in enumerate(contours) if cv2.contourArea(contour) >= SMALLEST_BLOCK}
    shapes = (contour for index, contour in enumerate(contours) if links[0, index, 3] in blocks)
    return outlines.elements(shapes, (1, 1, 2, 2), grey)
