"""Stands in for Triton's ONNX Runtime backend, which the server on PyPI lacks. It runs inside Triton."""

import json
import os

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnxruntime
import triton_python_backend_utils as triton


class TritonPythonModel:
    def initialize(self, arguments):
        config = json.loads(arguments["model_config"])
        self.input, self.output = config["input"][0]["name"], config["output"][0]["name"]
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = int(config["parameters"]["intra_op_thread_count"]["string_value"])
        path = f"{arguments['model_repository']}/{arguments['model_version']}/model.onnx"
        self.session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])

    def execute(self, requests):
        inputs = [triton.get_input_tensor_by_name(request, self.input).as_numpy() for request in requests]
        (batch,) = self.session.run([self.output], {self.input: np.concatenate(inputs)})
        outputs = np.split(batch, np.cumsum([len(each) for each in inputs])[:-1])
        return [triton.InferenceResponse([triton.Tensor(self.output, each)]) for each in outputs]
