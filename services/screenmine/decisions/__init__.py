"""Learns the rules of a decision point from its table, and applies them to new cases."""

from screenmine.decisions.answers import apply
from screenmine.decisions.learning import LEARNERS, fit
from screenmine.decisions.stated import Tally, tally

__all__ = ["LEARNERS", "Tally", "apply", "fit", "tally"]
