"""The detector of the 2022 paper: Canny's edges, and the contours round them."""

import cv2

from screenmine.detection import outlines
from screenmine.detection.boxes import Found, Mask, Pixels

THRESHOLDS = (30, 60)
"""For Canny's hysteresis, in Sobel's units: a step of 15 levels, as in a pale border, starts an edge."""


def find(image: Pixels, _wanted: Mask) -> Found:
    edges = cv2.Canny(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), *THRESHOLDS)
    # Outer contours at every depth, so that a window's outline does not swallow what is inside it.
    contours, links = cv2.findContours(edges, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    return outlines.elements(
        (contour for index, contour in enumerate(contours) if links[0, index, 3] < 0), *edges.shape
    )
