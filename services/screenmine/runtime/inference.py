"""The models that ship in the package, run by ONNX Runtime."""

import hashlib
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from screenmine.networks import Network

# Read once, when ONNX Runtime is first imported, which PaddleOCR may do before we do.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

MODELS = Path(__file__).parents[1] / "models"

type Networks = Callable[[str], Network]
"""A back end: gives the network of a model's name."""


def onnx_network(model: str) -> Network:
    """The model is loaded at its first call, so that a method that needs none pays nothing."""
    return lambda batch: _run(_session(model), batch)


@cache
def model_version(model: str) -> str:
    return f"{model} {hashlib.sha256((MODELS / f'{model}.onnx').read_bytes()).hexdigest()[:12]}"


def input_shape(model: str) -> list[int]:
    """With -1 for an axis of any length."""
    return [length if isinstance(length, int) else -1 for length in _session(model).get_inputs()[0].shape]


def _run(session: Any, batch: Any) -> Any:
    return session.run(None, {session.get_inputs()[0].name: batch})[0]


@cache
def _session(model: str) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # Cores are kept busy by running tasks side by side.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # A pattern is planned for each shape of input, and ours seldom repeat.
    options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(MODELS / f"{model}.onnx", options, providers=["CPUExecutionProvider"])
