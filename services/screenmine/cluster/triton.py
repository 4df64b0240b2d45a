"""A model that runs on a Triton server."""

from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tritonclient.grpc import InferenceServerClient, InferenceServerException, InferInput
from tritonclient.utils import np_to_triton_dtype

from screenmine.cluster.errors import OutageError
from screenmine.cluster.transport import channel_options

TIMEOUT_SECONDS = 60
AWAY = {f"StatusCode.{code}" for code in ("UNAVAILABLE", "DEADLINE_EXCEEDED", "CANCELLED", "NOT_FOUND")}
"""A model is not found while the server is still loading it."""
ANY_SIZE = ("grpc.max_receive_message_length", -1)
"""The reader's reply to a full batch of long lines has hundreds of megabytes."""


class TritonModel:
    def __init__(self, name: str, url: str, ca_file: Path | None) -> None:
        scheme, _, address = url.partition("://")
        self._name = name
        self._client = InferenceServerClient(
            address,
            ssl=scheme == "grpcs",
            root_certificates=ca_file,
            channel_args=[*channel_options(address), ANY_SIZE],
        )

    def __call__(self, batch: NDArray[Any]) -> NDArray[Any]:
        try:
            most = self._config.max_batch_size
            return np.concatenate([self._send(batch[at : at + most]) for at in range(0, len(batch), most)])
        except InferenceServerException as error:
            if error.status() in AWAY:
                raise OutageError(f"Triton: {error.message()}") from error
            raise

    @cached_property
    def _config(self) -> Any:
        return self._client.get_model_config(self._name, client_timeout=TIMEOUT_SECONDS).config

    def _send(self, batch: NDArray[Any]) -> Any:
        tensor = InferInput(self._config.input[0].name, batch.shape, np_to_triton_dtype(batch.dtype))
        tensor.set_data_from_numpy(batch)
        reply = self._client.infer(self._name, [tensor], client_timeout=TIMEOUT_SECONDS)
        return reply.as_numpy(self._config.output[0].name)
