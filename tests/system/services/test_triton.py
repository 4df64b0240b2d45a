"""A Triton that has this release's detector, no reader, and a classifier that was trained on a little."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from tritonclient.grpc import InferenceServerClient

from screenmine.cluster.errors import CallError
from screenmine.cluster.triton import TritonModel
from screenmine.runtime.inference import onnx_network
from screenmine.v1.job_pb2 import JobOptions
from tests.system.services.triton import REPOSITORY, start_triton


def nudged(content):
    """The model with each of its longer runs of float weights changed by a tenth."""
    changed, random = bytearray(content), np.random.default_rng(0)
    for start in range(0, len(content) - 1024, 1024):
        for offset in range(4):
            weights = np.frombuffer(changed, np.float32, 255, start + offset)
            if ((np.abs(weights) > 1e-9) & (np.abs(weights) < 10)).all():
                weights *= random.normal(1, 0.1, len(weights)).astype(np.float32)
    assert changed != content
    return changed


@pytest.fixture(scope="module")
def machine(machines):
    machine = machines(triton_models="reader")
    machine.settings["triton_url"] = f"grpc://{machine.address('triton')}"
    repository = shutil.copytree(
        REPOSITORY, machine.folder / "models", ignore=shutil.ignore_patterns("reader")
    )
    weights = repository / "classifier/1/model.onnx"
    weights.write_bytes(nudged(weights.read_bytes()))
    start_triton(machine, repository)
    machine.up(["gateway", "detection", "classification", "ocr"])
    return machine


def test_a_job_fails_for_want_of_a_model(client, recording):
    with pytest.raises(CallError, match="Triton has not loaded the model reader") as caught:
        client.mine(recording, JobOptions())
    assert caught.value.reason == "MODEL_MISSING"


def test_other_weights_are_refused(machine):
    with pytest.raises(CallError, match="other weights than this release's classifier") as caught:
        TritonModel("classifier", machine.settings["triton_url"], None)(np.zeros((1, 1), np.uint8))
    assert caught.value.reason == "MODEL_DIFFERS"


def test_requests_of_one_shape_that_wait_together_run_as_one_batch(machine):
    model = TritonModel("detector", machine.settings["triton_url"], None)
    regions = np.random.default_rng(0).integers(0, 256, (48, 1, 1, 256, 512), np.uint8)
    model(regions[0])
    with ThreadPoolExecutor(len(regions)) as pool:
        *_, last = pool.map(model, regions)
    np.testing.assert_allclose(last, onnx_network("detector")(regions[-1]), atol=1e-2)
    (counts,) = (
        InferenceServerClient(machine.address("triton")).get_inference_statistics("detector").model_stats
    )
    assert counts.execution_count < counts.inference_count
