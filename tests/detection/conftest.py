from importlib.resources import files

import onnxruntime
import pytest


class Network:
    """The shipped model, with a count of the pixels that it is shown."""

    def __init__(self):
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        model = files("screenmine").joinpath("models/detector.onnx").read_bytes()
        self.session, self.pixels = onnxruntime.InferenceSession(model, options), 0

    def __call__(self, grey):
        self.pixels += grey.size
        return self.session.run(None, {"grey": grey})[0]


@pytest.fixture(scope="session")
def network():
    return Network()
