import pytest

from tests import depot


@pytest.fixture(scope="package")
def mined():
    return depot.mine(depot.record(slips=[9]))


@pytest.fixture(scope="package")
def files(mined):
    return mined.render()
