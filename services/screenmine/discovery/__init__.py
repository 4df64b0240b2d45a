"""Discovers activities, cases, variants and decision points."""

from screenmine.discovery.stage import apply, discover, fit

__all__ = ["apply", "discover", "fit"]
