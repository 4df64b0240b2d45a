from itertools import repeat

import numpy as np
import onnxruntime
import torch

from training import loop

INPUTS = torch.eye(3)
WANTED = torch.tensor([[1.0], [-1.0], [0.5]])


def fitted(checkpoint, batches):
    model = torch.nn.Linear(3, 1)
    loop.fit(model, batches, error, minutes=0.01, checkpoint=checkpoint, learning_rate=0.05)
    return model


def error(model, inputs, wanted):
    return (model(inputs) - wanted).square().mean()


def test_a_finished_run_is_taken_from_its_checkpoint(tmp_path):
    first = fitted(tmp_path / "run.pt", repeat((INPUTS, WANTED)))

    again = fitted(tmp_path / "run.pt", iter([]))

    assert error(first, INPUTS, WANTED) < 0.01
    assert torch.equal(again.weight, first.weight)


def test_the_exported_model_takes_a_batch_of_any_size(tmp_path):
    model = torch.nn.Linear(3, 1)
    loop.export(model, {"inputs": INPUTS[:2]}, ["outputs"], tmp_path / "model.onnx")

    (outputs,) = onnxruntime.InferenceSession(tmp_path / "model.onnx").run(None, {"inputs": INPUTS.numpy()})

    assert np.allclose(outputs, model(INPUTS).detach(), atol=1e-6)
