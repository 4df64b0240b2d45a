"""What each crop shows, whether it is checked and enabled, and how it looks."""

from screenmine.classification.classes import classify

__all__ = ["classify"]
