"""The page in which an analyst looks through a result and corrects it."""

from screenmine.review.mining import Miner
from screenmine.review.server import serve
from screenmine.review.session import Session

__all__ = ["Miner", "Session", "serve"]
