import time
from contextlib import suppress
from urllib.request import ProxyHandler, build_opener

import pytest

from screenmine.cluster.errors import CallError, OutageError


def until(condition, seconds=90, pause=0.05):
    """The condition's first true value. A server that is slow to answer is asked again."""
    deadline = time.monotonic() + seconds
    while True:
        with suppress(OutageError):
            if value := condition():
                return value
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause)


def refusal(client, request):
    """The code and the reason with which the call fails."""
    with pytest.raises(CallError) as caught:
        client.call(request)
    return caught.value.code.name, caught.value.reason


def essence(result):
    return {name: result.files[name] for name in ("events.csv", "decisions.json")}


def metrics(machine, service):
    with build_opener(ProxyHandler({})).open(
        f"http://{machine.address(f'{service}.metrics')}/metrics", timeout=30
    ) as reply:
        lines = reply.read().decode().splitlines()
    return {
        name: float(value) for name, _, value in (line.rpartition(" ") for line in lines if line[0] != "#")
    }
