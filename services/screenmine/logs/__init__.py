"""Reads the UI logs that people have."""

from screenmine.logs.files import File
from screenmine.logs.options import Options
from screenmine.logs.recording import Recording, Source, read
from screenmine.logs.screenshots import Missing
from screenmine.logs.transcript import Screenshot

__all__ = ["File", "Missing", "Options", "Recording", "Screenshot", "Source", "read"]
