"""The detector of the 2022 paper: Canny's edges, and the contours round them."""

import cv2
import numpy as np

from screenmine.detection import outlines
from screenmine.detection.boxes import Found, Mask
from screenmine.images import Screenshot

THRESHOLDS = (30, 60)
"""For Canny's hysteresis, in Sobel's units: a step of 15 levels, as in a pale border, starts an edge."""


def find(screenshot: Screenshot, _wanted: Mask) -> Found:
    grey = np.asarray(cv2.cvtColor(screenshot.pixels, cv2.COLOR_RGB2GRAY), np.uint8)
    edges = cv2.Canny(grey, *THRESHOLDS)
    # Canny marks the pixel before a step, and `steps` the one after it.
    clear = cv2.dilate(outlines.steps(grey, 0, screenshot.lossy), np.ones((2, 2), np.uint8), anchor=(0, 0))
    # Canny leaves gaps at corners and in bevels.
    closed = cv2.dilate(cv2.bitwise_and(edges, clear), np.ones((2, 2), np.uint8))
    # Outer contours at every depth, so that a window's outline does not swallow what is inside it.
    contours, links = cv2.findContours(closed, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    outer = (contour for index, contour in enumerate(contours) if links[0, index, 3] < 0)
    return outlines.elements(outer, (1, 1, 1, 1), grey)
