"""Records what an operator does on a desktop, as a UI log with screenshots."""

from screenmine.recorder.grouping import Options
from screenmine.recorder.session import record

__all__ = ["Options", "record"]
