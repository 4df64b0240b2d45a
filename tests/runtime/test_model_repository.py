from pathlib import Path

import pytest
from google.protobuf import text_format
from tritonclient.grpc.model_config_pb2 import TYPE_FP32, TYPE_UINT8, ModelConfig

from screenmine.runtime.inference import MODELS, _session

REPOSITORY = Path(__file__).parents[2] / "deploy" / "triton"
TYPES = {"tensor(uint8)": TYPE_UINT8, "tensor(float)": TYPE_FP32}


@pytest.mark.parametrize("model", sorted(path.stem for path in MODELS.glob("*.onnx")))
def test_tritons_configuration_states_the_models_own_tensors(model):
    config = text_format.Parse((REPOSITORY / model / "config.pbtxt").read_text(), ModelConfig())
    session = _session(model)
    assert [(each.name, each.data_type, [-1, *each.dims]) for each in (*config.input, *config.output)] == [
        (each.name, TYPES[each.type], [size if isinstance(size, int) else -1 for size in each.shape])
        for each in (*session.get_inputs(), *session.get_outputs())
    ]
