"""The commands, environments, mounts and probes of an installed chart, run as processes."""

import json
import re
import shutil
from base64 import b64decode
from dataclasses import replace
from pathlib import Path

import pytest

from deploy.machine import SERVICES
from tests.deploy.containers import Container, Network
from tests.deploy.kubernetes import VALUES, Release
from tests.deploy.pods import Node, port_of
from tests.deploy.programs import ROOT, run
from tests.system.services.waiting import until

SERVERS = ["nats-0", "nats-1", "nats-2", "minio-0"]


@pytest.fixture(scope="module")
def node(api, tmp_path_factory):
    with Network(tmp_path_factory.mktemp("network")) as network:
        node = Node(network, Release(api).apply())
        node.start([*SERVERS, "triton"])
        node.start(SERVICES)
        yield node


def helm_test(node, recording):
    """What the pod of `helm test` prints, with this recording where its image has the example."""
    folder = shutil.copytree(recording, node.network.folder / "example")
    shutil.copy(ROOT / "deploy/mine_example.py", folder)
    return node.network.run(replace(node.prepare("test"), readable={"/example": folder}))


def keda_lag(node, scaled):
    """Asks as KEDA's scaler does: it finds the consumer's leader among the routes, and asks that node."""
    trigger = scaled["spec"]["triggers"][0]["metadata"]
    endpoint = trigger["natsServerMonitoringEndpoint"]

    def ask(address, path):
        host, port = address.split(":")
        return json.loads(node.network.get(f"http://{node.network.resolve(host)}:{port}/{path}"))

    for name in (url.split(".")[0] for url in ask(endpoint, "varz")["cluster"]["urls"]):
        (account,) = ask(f"{name}.{endpoint}", f"jsz?acc={trigger['account']}&consumers=true")[
            "account_details"
        ]
        (stream,) = (each for each in account["stream_detail"] if each["name"] == trigger["stream"])
        (consumer,) = (each for each in stream["consumer_detail"] if each["name"] == trigger["consumer"])
        if consumer["cluster"].get("leader") == name:
            return consumer["num_pending"] + consumer["num_ack_pending"]
    return None


def test_helm_test_mines_the_example_within_the_memory_that_is_requested(node):
    assert ", if " in helm_test(node, ROOT / "examples/unsubscribe")
    peaks = {}
    for name in [*SERVICES, *SERVERS]:
        process = node.network.machine.process(name)
        peaks[name] = (
            int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) >> 10
        )
        print(f"{name:<15} {sum(process.cpu_times()[:2]):5.1f} s of CPU {peaks[name]:5} MiB at most")
    for name, peak in peaks.items():
        request = node.pods[name]["spec"]["containers"][0]["resources"]["requests"]["memory"]
        assert peak <= int(request[:-2]) * {"Mi": 1, "Gi": 1024}[request[-2:]], name


def test_a_job_and_a_token_outlive_an_upgrade_that_replaces_every_pod(node, recording):
    network, release = node.network, node.release
    token = node.execute("gateway", "screenmine", "tokens", "create", "--tenant", "acme", "--scope", "admin")
    settings = {
        "SCREENMINE_SERVER": f"screenmine-gateway.{release.namespace}.svc:7150",
        "SCREENMINE_CA_FILE": "/tls/ca.crt",
        "SCREENMINE_TOKEN": token.strip(),
    }
    out, readable = network.volume("out"), {"/in": recording, **node.containers["gateway"].readable}
    client = Container(
        "visitor",
        ["screenmine", "mine", "/in/log.csv", "-o", "/tmp/result"],
        settings,
        readable,
        {"/tmp": out},
    )
    # With no worker for its last step, the job is sure to be running still.
    network.machine.stop("report")
    network.start(client)
    release.apply(f"--values={VALUES}/cpu-only.yaml", "--set=keda.enabled=true,podMonitor.enabled=true")
    scaled = release["ScaledObject"]
    network.wait_for("visitor", lambda: keda_lag(node, scaled["screenmine-report"]) == 1)
    assert {keda_lag(node, scaled[name]) for name in scaled if name != "screenmine-report"} == {0}
    network.machine.down()

    upgraded = Node(network, release)
    upgraded.start(SERVERS)
    upgraded.start(SERVICES)
    (job,) = json.loads(network.run(replace(client, command=["screenmine", "jobs", "list", "--json"])))
    network.run(replace(client, command=["screenmine", "jobs", "fetch", job["name"], "-o", "/tmp/result"]))
    assert "Blocked" in (out / "result/decisions.json").read_text()

    (monitor,) = release["PodMonitor"].values()
    (endpoint,) = monitor["spec"]["podMetricsEndpoints"]
    name, port = endpoint["tlsConfig"]["serverName"], port_of(upgraded.pods["report"], endpoint["port"])
    authority = readable["/tls"] / endpoint["tlsConfig"]["ca"]["secret"]["key"]
    options = [
        "--no-insecure",
        "--cacert",
        authority,
        "--resolve",
        f"{name}:{port}:{network.addresses['report']}",
    ]
    until(lambda: 'kind="report",outcome="done"' in network.get(f"https://{name}:{port}/metrics", *options))


def test_the_services_mine_on_servers_that_another_authority_vouches_for(api, network, recording, tmp_path):
    servers = Node(network, Release(api).apply("--set=tls.extraNames={nats.example.com,s3.example.com}"))
    network.join("nats-0", ["nats.example.com"])
    network.join("minio-0", ["s3.example.com"])
    servers.start(SERVERS)

    release, secrets = Release(api), servers.release["Secret"]
    cert, key = tmp_path / "tls.crt", tmp_path / "tls.key"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext"
    run(*request.split(), f"subjectAltName=DNS:*.{release.namespace}.svc", "-keyout", key, "-out", cert)
    files = [f"--from-file={each}" for each in (cert, key, f"ca.crt={cert}")]
    release.kubectl("create", "secret", "generic", "own-tls", *files)
    authority = b64decode(secrets["screenmine-tls"]["data"]["ca.crt"]).decode()
    release.kubectl("create", "configmap", "own-authority", f"--from-literal=ca.crt={authority}")
    release.create(secrets["screenmine-credentials"] | {"metadata": {"name": "own-credentials"}})

    node = Node(network, release.apply(f"--values={VALUES}/bring-your-own.yaml"))
    node.start(SERVICES)
    assert "Ship the items, if " in helm_test(node, recording)
