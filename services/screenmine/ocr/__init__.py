"""What the text in each crop says."""

from screenmine.ocr.paddle import ADVICE
from screenmine.ocr.stage import Method, read

__all__ = ["ADVICE", "Method", "read"]
