import json
import shutil
from pathlib import Path

import pytest
from google.protobuf.json_format import ParseDict

import screenmine
from screenmine import corrections
from screenmine.runtime import results
from screenmine.v1.decision_pb2 import Decision
from tests import orders

pytestmark = pytest.mark.parametrize(
    "stored", sorted(Path(__file__).parent.glob("[0-9]*")), ids=lambda path: path.name
)


@pytest.fixture
def result(stored, tmp_path):
    shutil.unpack_archive(stored / "result.zip", tmp_path / "result")
    return tmp_path / "result"


def test_a_stored_result_still_predicts(result, tmp_path):
    predictions = screenmine.predict(result, orders.record_new(tmp_path / "new", orders.BRANCHES))
    assert [each.branch for each in predictions] == list(orders.BRANCHES.values())


def test_a_stored_result_is_still_known_as_one_and_its_decisions_keep_their_keys(result):
    results.check_replaceable(result)
    (decision,) = json.loads((result / "decisions.json").read_bytes())["decisions"]
    assert len(ParseDict(decision, Decision()).rules) == 2


def test_stored_corrections_are_read_whole_and_still_apply(stored, tmp_path):
    assert len(corrections.read(stored / "corrections.yaml").ListFields()) == 9
    result = screenmine.mine(orders.record(tmp_path), corrections=stored / "corrections.yaml")
    assert "Order" in [each.name for each in result.routine.process.activities]
    assert {rule.branch for rule in result.decisions[0].rules} == {"Ship", "Cancel the sale"}
    assert result.summary.cases == 19
