"""Reads named, typed fields into the extended log, and builds each decision's table."""

from screenmine.features.extractors.plugins import Aggregate, Single
from screenmine.features.stage import apply, extract
from screenmine.features.tables import tabulate
from screenmine.layout import Element

__all__ = ["Aggregate", "Element", "Single", "apply", "extract", "tabulate"]
