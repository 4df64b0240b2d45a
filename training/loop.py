"""The training loop and the ONNX export that the three models share."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from training.muon import Muon

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
BFLOAT16 = DEVICE.type == "cuda" or bool(torch.cpu.get_capabilities().get("avx512_bf16"))
"""It saves about a third of a step, but not on a processor that must emulate it."""
WARM_UP = 0.03
"""The share of the budget over which the learning rate rises."""
COOL_DOWN = 0.7
"""The last share of the budget, over which it falls to zero. Until then a run can be made longer."""
CHECKPOINT_SECONDS = 30.0


def fit(
    model: nn.Module,
    batches: Iterator[Sequence[Tensor]],
    loss_of: Callable[..., Tensor],
    *,
    minutes: float,
    checkpoint: Path,
    learning_rate: float = 3e-3,
    weight_decay: float = 0.02,
) -> None:
    """Minimises `loss_of(model, *batch)` until `minutes` are spent, those in the checkpoint included.

    On a CPU these are core-minutes, so that a busy machine trains as much as an idle one. The model is left
    on the CPU, in evaluation mode.
    """
    clock = time.process_time if DEVICE.type == "cpu" else time.perf_counter
    torch.backends.cudnn.benchmark = True
    model.to(DEVICE).train()
    optimiser = Muon(model.parameters(), learning_rate, weight_decay)
    spent, steps = 0.0, 0
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location=DEVICE)
        model.load_state_dict(state["model"])
        optimiser.load_state_dict(state["optimiser"])
        spent, steps = state["seconds"], state["steps"]

    budget, started = minutes * 60, clock() - spent
    while spent < budget:
        pause, losses = min(spent + CHECKPOINT_SECONDS, budget), []
        while spent < pause:
            optimiser.param_groups[0]["lr"] = learning_rate * rate_at(spent / budget)
            with torch.autocast(DEVICE.type, torch.bfloat16, BFLOAT16):
                loss = loss_of(model, *(tensor.to(DEVICE) for tensor in next(batches)))
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(model.parameters(), 5.0)
            with torch.autocast(DEVICE.type, torch.bfloat16, BFLOAT16):
                optimiser.step()
            losses.append(loss.detach())
            spent = clock() - started
        steps += len(losses)
        state = {
            "model": model.state_dict(),
            "optimiser": optimiser.state_dict(),
            "seconds": spent,
            "steps": steps,
        }
        _save(state, checkpoint)
        mean = torch.stack(losses).mean()
        print(f"{spent / 60:5.1f} of {minutes:g} min, step {steps}, loss {mean:.4f}", flush=True)
    model.cpu().eval()


def rate_at(progress: float) -> float:
    """The share of the peak learning rate when this share of the budget is spent."""
    return min(progress / WARM_UP, 1.0, (1 - progress) / COOL_DOWN)


def restore(model: nn.Module, checkpoint: Path) -> None:
    """Loads the weights of a run, finished or not."""
    model.load_state_dict(torch.load(checkpoint, map_location="cpu")["model"])
    model.eval()


def export(
    model: nn.Module,
    inputs: Mapping[str, Tensor],
    outputs: Sequence[str],
    path: Path,
    *,
    free_axes: Mapping[str, Mapping[int, str]] | None = None,
    metadata: Mapping[str, str] | None = None,
) -> None:
    """Writes one ONNX file. `inputs` are examples by name; every first axis is free, as are `free_axes`."""
    axes = {name: {0: "batch", **(free_axes or {}).get(name, {})} for name in (*inputs, *outputs)}
    path.parent.mkdir(parents=True, exist_ok=True)
    # Tracing leaves no source paths in the file, as the default exporter does.
    torch.onnx.export(
        model.cpu().eval(),
        tuple(inputs.values()),
        path,
        input_names=list(inputs),
        output_names=list(outputs),
        dynamic_axes=axes,
        opset_version=18,
        dynamo=False,
    )
    exported = onnx.load(path)
    onnx.helper.set_model_props(exported, dict(metadata or {}))
    onnx.save(exported, path)


def _save(state: Mapping[str, object], checkpoint: Path) -> None:
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    partial = checkpoint.with_suffix(".partial")
    torch.save(state, partial)
    partial.replace(checkpoint)
