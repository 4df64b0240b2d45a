"""What each crop shows, and whether it is checked and enabled."""

from screenmine.classification.classes import classify

__all__ = ["classify"]
