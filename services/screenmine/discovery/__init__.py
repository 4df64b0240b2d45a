"""Discovers activities, cases, variants and decision points."""

from screenmine.discovery.settling import settle
from screenmine.discovery.stage import actions_in, apply, discover

__all__ = ["actions_in", "apply", "discover", "settle"]
