import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from screenmine.decisions.thresholds import gap_odds, threshold
from screenmine.v1.table_pb2 import Feature


@pytest.mark.parametrize(
    ("low", "high", "roundest"),
    [
        (4870.5, 5120, 5000),
        (50, 51, 50),
        (2310, 2680, 2500),
        (0.27, 0.34, 0.3),
        (-3, 8, 0),
        (-120, -80, -100),
    ],
)
def test_a_threshold_is_the_roundest_number_in_its_gap(low, high, roundest):
    assert threshold(Feature(), low, high) == roundest


@settings(derandomize=True)
@given(st.lists(st.floats(-1e300, 1e300), min_size=2, max_size=6, unique=True).map(sorted))
def test_every_gap_has_a_threshold_and_a_chance_of_it(values):
    assert values[0] <= threshold(Feature(), values[0], values[1]) < values[1]
    odds = gap_odds(np.array(values))
    assert odds.min() > 0
    assert odds.sum() == pytest.approx(1)


def test_a_gap_that_holds_a_round_number_is_the_likeliest():
    assert gap_odds(np.array([4710.0, 4890, 4990, 5010, 5270])).argmax() == 2
