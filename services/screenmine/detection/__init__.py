"""Finds the elements of screenshots, and cuts out each distinct one once."""

from screenmine.detection.assembly import assemble
from screenmine.detection.chunks import CHUNK, DETECTORS, VERSION, detect
from screenmine.detection.inventory import distinct

__all__ = ["CHUNK", "DETECTORS", "VERSION", "assemble", "detect", "distinct"]
