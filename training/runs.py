"""Where a training run starts, where it is saved, and which samples it draws."""

import zlib
from pathlib import Path
from typing import Annotated, NamedTuple

import torch
import typer

from training.dataset import WORK

Minutes = Annotated[float, typer.Option(help="Core-minutes on a CPU, or minutes on a GPU.")]
Workers = Annotated[int, typer.Option(help="Processes that make samples, beside the one that trains.", min=0)]
Start = Annotated[Path | None, typer.Option(help="An exported model to go on from.", exists=True)]


class Run(NamedTuple):
    checkpoint: Path
    seed: int


def run(model: str, start: Path | None) -> Run:
    """Each starting model has its own checkpoint, and no run sees the samples of the one that it follows."""
    origin = zlib.crc32(start.read_bytes()) if start else 0
    checkpoint = WORK / (f"{model}-from-{origin:08x}.pt" if start else f"{model}.pt")
    seed = zlib.crc32(checkpoint.read_bytes()) if checkpoint.exists() else origin
    torch.manual_seed(seed)
    return Run(checkpoint, seed)
