"""Finds the elements of screenshots, and cuts out each distinct one once."""

from screenmine.detection.assembly import assemble
from screenmine.detection.chunks import CHUNK, DETECTORS, detect
from screenmine.detection.inventory import distinct

__all__ = ["CHUNK", "DETECTORS", "assemble", "detect", "distinct"]
