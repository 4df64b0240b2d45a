import time

import pytest

from screenmine.cluster.errors import CallError


def until(condition, seconds=90, pause=0.05):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause)
    return value


def refusal(client, request):
    """The code and the reason with which the call fails."""
    with pytest.raises(CallError) as caught:
        client.call(request)
    return caught.value.code.name, caught.value.reason


def essence(result):
    return {name: result.files[name] for name in ("events.csv", "decisions.json")}
