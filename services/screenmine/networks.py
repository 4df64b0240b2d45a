"""How a stage reaches a model, wherever that model runs."""

from collections.abc import Callable
from typing import Any, TypeAlias

from numpy.typing import NDArray

Network: TypeAlias = Callable[[NDArray[Any]], NDArray[Any]]
"""A model with one input tensor and one output tensor, each with the batch as its first axis."""
