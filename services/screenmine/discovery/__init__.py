"""Discovers activities, cases, variants and decision points."""

from screenmine.discovery.settling import settle
from screenmine.discovery.stage import Survey, actions_in, apply, conclude, discover, survey

__all__ = ["Survey", "actions_in", "apply", "conclude", "discover", "settle", "survey"]
