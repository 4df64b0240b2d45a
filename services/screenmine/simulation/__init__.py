"""The papers' log generator: from one seed case for each variant, a recording of any size with its truth."""

from screenmine.simulation.recording import write
from screenmine.simulation.scenario import Scenario, load

__all__ = ["Scenario", "load", "write"]
