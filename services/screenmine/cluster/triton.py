"""Models that run on a Triton server."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tritonclient.grpc import InferenceServerClient, InferenceServerException, InferInput
from tritonclient.utils import np_to_triton_dtype

from screenmine.cluster.errors import OutageError
from screenmine.cluster.settings import ServiceSettings
from screenmine.cluster.transport import channel_options, check_plaintext
from screenmine.networks import Network
from screenmine.runtime.inference import onnx_network

TIMEOUT_SECONDS = 60
AWAY = {f"StatusCode.{code}" for code in ("UNAVAILABLE", "DEADLINE_EXCEEDED", "CANCELLED", "NOT_FOUND")}
"""A model is not found while the server is still loading it."""


class Triton:
    """A back end. The models that the settings do not send to Triton stay on ONNX Runtime."""

    def __init__(self, url: str, settings: ServiceSettings) -> None:
        scheme, _, address = url.partition("://")
        if scheme != "grpcs":
            check_plaintext(url, settings.allow_plaintext)
        self._models = settings.triton_models.split(",")
        self._configs: dict[str, Any] = {}
        self._client = InferenceServerClient(
            address,
            ssl=scheme == "grpcs",
            root_certificates=settings.ca_file,
            channel_args=channel_options(address),
        )

    def __call__(self, model: str) -> Network:
        return partial(self._infer, model) if model in self._models else onnx_network(model)

    def _infer(self, model: str, batch: NDArray[Any]) -> NDArray[Any]:
        with _reaching():
            if model not in self._configs:
                self._configs[model] = self._client.get_model_config(
                    model, client_timeout=TIMEOUT_SECONDS
                ).config
            config = self._configs[model]
            most = config.max_batch_size
            return np.concatenate(
                [self._send(config, batch[at : at + most]) for at in range(0, len(batch), most)]
            )

    def _send(self, config: Any, batch: NDArray[Any]) -> Any:
        tensor = InferInput(config.input[0].name, batch.shape, np_to_triton_dtype(batch.dtype))
        tensor.set_data_from_numpy(batch)
        reply = self._client.infer(config.name, [tensor], client_timeout=TIMEOUT_SECONDS)
        return reply.as_numpy(config.output[0].name)


@contextmanager
def _reaching() -> Iterator[None]:
    try:
        yield
    except InferenceServerException as error:
        if error.status() in AWAY:
            raise OutageError(f"Triton: {error.message()}") from error
        raise
