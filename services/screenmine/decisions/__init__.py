"""Learns the rules of a decision point from its table, and applies them to new cases."""

from screenmine.decisions.answers import apply
from screenmine.decisions.learning import LEARNERS, fit

__all__ = ["LEARNERS", "apply", "fit"]
