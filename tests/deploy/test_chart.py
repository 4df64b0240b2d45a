"""The chart on a real API server."""

import json
from base64 import b64decode

import pytest
import yaml

from deploy.machine import SERVICES
from tests.deploy.containers import SETTINGS
from tests.deploy.kubernetes import CHART, VALUES, Release
from tests.deploy.pods import pods_of
from tests.deploy.policies import Peer, allows

OWN = f"--values={VALUES}/bring-your-own.yaml"
ROUTE = f"--values={VALUES}/gateway-api.yaml"
INGRESS = (
    "--set=ingress.enabled=true,ingress.host=example.com,ingress.tlsSecret=a,ingress.controllerNamespace=edge"
)
CHOICES = {
    "default": [],
    "cpu-only": [f"--values={VALUES}/cpu-only.yaml"],
    "bring-your-own": [OWN, INGRESS],
    "eks": [f"--values={VALUES}/eks.yaml"],
    "scaled": [
        "--set=keda.enabled=true,podMonitor.enabled=true,networkPolicy.stageClients[0].podSelector.matchLabels.a=b"
    ],
}


@pytest.fixture(scope="module")
def releases(api):
    return {choice: Release(api).apply(*arguments) for choice, arguments in CHOICES.items()}


def peers_of(release):
    return {
        name: Peer(release.namespace, pod["metadata"]["labels"]) for name, pod in pods_of(release).items()
    }


@pytest.mark.parametrize("choice", CHOICES)
def test_every_field_is_known_and_every_pod_is_admitted_at_the_restricted_level(releases, choice):
    release = releases[choice]
    strictly = ["--dry-run=server", "--validate=strict"]
    manifest = release.helm("get", "manifest", "screenmine")
    release.kubectl("apply", "--server-side", "--force-conflicts", *strictly, "--filename=-", input=manifest)
    pods = pods_of(release)
    assert {*SERVICES, "test"} <= pods.keys()
    release.create({"apiVersion": "v1", "kind": "List", "items": list(pods.values())}, *strictly)


def test_the_server_refuses_a_pod_that_is_not_restricted(releases):
    pod = pods_of(releases["default"])["gateway"]
    del pod["spec"]["securityContext"]["seccompProfile"]
    with pytest.raises(AssertionError, match='violates PodSecurity "restricted'):
        releases["default"].create(pod, "--dry-run=server")


@pytest.mark.parametrize("choice", CHOICES)
def test_an_upgrade_changes_the_images_and_keeps_the_secrets_and_the_servers(releases, choice):
    release = releases[choice]

    def kept():
        secrets = {name: each["data"] for name, each in release["Secret"].items() if "sh.helm" not in name}
        return secrets, {
            name: each["metadata"]["generation"] for name, each in release["StatefulSet"].items()
        }

    before = kept()
    release.apply(*CHOICES[choice], "--set=image.tag=next")
    assert kept() == before
    assert pods_of(release)["ocr"]["spec"]["containers"][0]["image"].endswith("/ocr:next")


def test_no_two_releases_share_a_password_or_a_key(releases):
    for name in "screenmine-credentials", "screenmine-tls":
        one, other = (releases[choice]["Secret"][name]["data"] for choice in ("default", "cpu-only"))
        assert one.keys() == other.keys()
        assert not one.items() & other.items()


def test_each_choice_bundles_only_what_it_should(releases):
    def servers(choice):
        return pods_of(releases[choice]).keys() - {*SERVICES, "test"}

    assert servers("cpu-only") == {"nats-0", "nats-1", "nats-2", "minio-0"}
    assert servers("default") == servers("cpu-only") | {"triton"}
    assert not servers("bring-your-own")
    triton = pods_of(releases["default"])["triton"]["spec"]["containers"][0]
    assert triton["resources"]["limits"]["nvidia.com/gpu"] == "1"


def test_an_upgrade_leaves_the_replicas_to_keda(releases):
    release = releases["scaled"]
    targets = {each["spec"]["scaleTargetRef"]["name"] for each in release["ScaledObject"].values()}
    assert targets == release["Deployment"].keys() - {"screenmine-gateway", "screenmine-triton"}
    release.kubectl("scale", "deployment/screenmine-ocr", "--replicas=3")
    assert release.apply(*CHOICES["scaled"])["Deployment"]["screenmine-ocr"]["spec"]["replicas"] == 3


def test_the_network_policies_allow_what_is_needed_and_nothing_else(releases):
    release = releases["scaled"]
    pods = peers_of(release)
    nats, callers = ["nats-0", "nats-1", "nats-2"], [*SERVICES, "test"]
    peers = pods | {name: Peer(name) for name in ("keda", "monitoring", "kube-system", "elsewhere")}
    peers |= {"neighbour": Peer(release.namespace), "internet": Peer()}
    peers["invited"] = Peer(release.namespace, {"a": "b"})
    needed = [
        (callers, nats, 4222),
        (callers, ["minio-0"], 9000),
        (callers, ["triton"], 8001),
        (nats, nats, 6222),
        (callers + nats, ["kube-system"], 53),
        (["test", "neighbour", "invited"], ["gateway"], 7150),
        (["gateway"], ["ocr"], 7150),
        (["invited"], SERVICES, 7150),
        (["monitoring"], callers, 7151),
        (["keda"], nats, 8222),
    ]
    allowed = {
        (source, target, port)
        for source in peers
        for target in peers
        for port in (53, 443, 4222, 6222, 7150, 7151, 8000, 8001, 8222, 9000)
        if {source, target} & pods.keys() and allows(release, peers[source], peers[target], port)
    }
    assert allowed == {(a, b, port) for sources, targets, port in needed for a in sources for b in targets}


def test_the_network_policies_let_in_the_ingress_and_lead_to_servers_of_ones_own(releases):
    release = releases["bring-your-own"]
    gateway = peers_of(release)["gateway"]
    assert allows(release, Peer("edge"), gateway, 7150)
    assert allows(release, gateway, Peer(address="192.0.2.7"), 9000)
    assert not allows(release, gateway, Peer(), 9000)


def test_only_the_pods_that_use_the_store_get_the_clouds_identity_and_they_get_no_keys(releases):
    pods = pods_of(releases["eks"])
    trusted = {name for name, pod in pods.items() if pod["spec"]["serviceAccountName"] == "screenmine-store"}
    assert trusted == {*SERVICES, "test"}
    assert "role-arn" in releases["eks"].kubectl("get", "serviceaccount/screenmine-store", "--output=json")
    assert all("web-identity" in json.dumps(pods[name]) for name in trusted)
    assert "s3-access-key" not in json.dumps(pods)


def test_a_route_leads_to_the_gateway_and_trusts_its_certificate(api):
    rendered = yaml.safe_load_all(api.run("helm", "template", "screenmine", CHART, ROUTE))
    made = {(each["kind"], each["metadata"]["name"].removeprefix("screenmine-")): each for each in rendered}
    (rule,), (port,) = (
        made["GRPCRoute", "gateway"]["spec"]["rules"],
        made["Service", "gateway"]["spec"]["ports"],
    )
    assert rule["backendRefs"] == [{"name": "screenmine-gateway", "port": port["port"]}]
    (authority,) = made["BackendTLSPolicy", "gateway"]["spec"]["validation"]["caCertificateRefs"]
    trusted = made["ConfigMap", authority["name"].removeprefix("screenmine-")]["data"]["ca.crt"]
    assert trusted.encode() == b64decode(made["Secret", "tls"]["data"]["ca.crt"])
    assert "envoy-gateway-system" in json.dumps(made["NetworkPolicy", "gateway"])


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--set=services.ocr.replica=2"], "replica"),
        (["--set=settings.RETENTION_DAY=2"], "RETENTION_DAY"),
        ([OWN, "--set=s3.url=http://s3.example.com"], "s3/url"),
        ([OWN, "--set=credentials.existingSecret="], "credentials.existingSecret"),
        ([OWN, "--set=keda.endpoint="], "keda.endpoint"),
        ([INGRESS, "--set=ingress.tlsSecret="], "ingress.tlsSecret"),
        ([OWN, ROUTE], "route.caConfigMap"),
        (["--set=s3.identity=container"], "s3.url"),
        (["--name-template=screenmine-with-a-name-that-keda-refuses"], "too long"),
        (["--set=triton.url=grpcs://triton.example.com:8001"], "networkPolicy.egress"),
    ],
)
def test_values_that_cannot_work_are_refused_by_name(api, arguments, complaint):
    assert complaint in api.refusal("helm", "template", CHART, *arguments)


def test_the_schema_offers_only_settings_that_exist():
    schema = json.loads((CHART / "values.schema.json").read_text())
    assert {f"SCREENMINE_{name}" for name in schema["properties"]["settings"]["properties"]} <= SETTINGS
