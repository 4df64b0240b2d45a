"""What a model makes of one line."""

from typing import NamedTuple


class Transcript(NamedTuple):
    text: str
    sure: bool
