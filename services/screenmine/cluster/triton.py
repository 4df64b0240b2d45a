"""A model that runs on a Triton server."""

import time
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from grpc import StatusCode
from numpy.typing import NDArray
from tritonclient.grpc import InferenceServerClient, InferenceServerException, InferInput
from tritonclient.utils import np_to_triton_dtype

from screenmine.cluster.errors import CallError, OutageError
from screenmine.cluster.transport import channel_options
from screenmine.runtime.inference import input_shape, onnx_network

TIMEOUT_SECONDS = 60
AWAY = {f"StatusCode.{code}" for code in ("UNAVAILABLE", "DEADLINE_EXCEEDED", "CANCELLED", "NOT_FOUND")}
"""A model is also not found while the server is still loading it."""
CHECK_SECONDS = 60
"""How often the weights are checked, since a Triton may be replaced without a call failing."""
PROBE_SIDE = 64
"""The length of each axis that the model leaves open, in the input by which its weights are checked."""
TOLERANCE = 0.01
"""By what share of their spread the outputs may differ. A GPU's TF32 rounds to about a thousandth."""
ANY_SIZE = ("grpc.max_receive_message_length", -1)
"""The reader's reply to a full batch of long lines has hundreds of megabytes."""


class TritonModel:
    def __init__(self, name: str, url: str, ca_file: Path | None) -> None:
        scheme, _, address = url.partition("://")
        self._name, self._next_check = name, 0.0
        self._client = InferenceServerClient(
            address,
            ssl=scheme == "grpcs",
            root_certificates=ca_file,
            channel_args=[*channel_options(address), ANY_SIZE],
        )

    def __call__(self, batch: NDArray[Any]) -> NDArray[Any]:
        try:
            if time.monotonic() >= self._next_check:
                self._check()
                self._next_check = time.monotonic() + CHECK_SECONDS
            most = self._config.max_batch_size
            return np.concatenate([self._send(batch[at : at + most]) for at in range(0, len(batch), most)])
        except InferenceServerException as error:
            self._next_check = 0
            if error.status() not in AWAY:
                raise CallError(StatusCode.INTERNAL, "INTERNAL", f"Triton: {error.message()}") from error
            if self._is_missing():
                raise self._unfit("MODEL_MISSING", "has not loaded the model") from error
            raise OutageError(f"Triton: {error.message()}") from error

    def _check(self) -> None:
        """Triton tells nothing of a model's file, so its answer to some noise is compared with our own."""
        self._config = self._client.get_model_config(self._name, client_timeout=TIMEOUT_SECONDS).config
        noise, ours = self._probe
        try:
            theirs = self._send(noise)
        except InferenceServerException as error:
            if error.status() != str(StatusCode.INVALID_ARGUMENT):
                raise
            raise self._unfit("MODEL_DIFFERS", "takes other inputs than this release's") from error
        if theirs.shape != ours.shape or not np.abs(theirs - ours).mean() <= TOLERANCE * ours.std():
            raise self._unfit("MODEL_DIFFERS", "holds other weights than this release's")

    @cached_property
    def _probe(self) -> tuple[NDArray[Any], NDArray[Any]]:
        shape = [PROBE_SIDE if length < 0 else length for length in input_shape(self._name)[1:]]
        noise = np.random.default_rng(0).integers(0, 256, (1, *shape), np.uint8)
        return noise, onnx_network(self._name)(noise)

    def _is_missing(self) -> bool:
        """A Triton that is starting or stopping gives no index."""
        try:
            index = self._client.get_model_repository_index(client_timeout=TIMEOUT_SECONDS)
        except InferenceServerException:
            return False
        return not any(
            each.name == self._name and each.state in ("READY", "LOADING") for each in index.models
        )

    def _unfit(self, reason: str, fault: str) -> CallError:
        message = f"Triton {fault} {self._name}; give it the model repository of this release"
        return CallError(StatusCode.FAILED_PRECONDITION, reason, message)

    def _send(self, batch: NDArray[Any]) -> Any:
        tensor = InferInput(self._config.input[0].name, batch.shape, np_to_triton_dtype(batch.dtype))
        tensor.set_data_from_numpy(batch)
        reply = self._client.infer(self._name, [tensor], client_timeout=TIMEOUT_SECONDS)
        return reply.as_numpy(self._config.output[0].name)
