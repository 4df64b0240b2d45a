"""The Compose file's services as processes, and on them the monitoring and the backup."""

import json
import re
from dataclasses import replace
from urllib.parse import urlencode

import pytest
import yaml

from deploy.machine import SERVICES
from tests.deploy.compose import Project, configuration
from tests.deploy.containers import Container, Network
from tests.deploy.programs import ROOT
from tests.system.services.waiting import until

MONITORING, BACKUP = ROOT / "deploy/monitoring", str(ROOT / "deploy/backup.sh")
MINE = ["screenmine", "mine", "/in/log.csv"]


@pytest.fixture(scope="module")
def project(tmp_path_factory, recording):
    """It has mined the recording once."""
    with Network(tmp_path_factory.mktemp("network")) as network:
        project = Project(network)
        project.start(project.services)
        project.sign_in()
        network.run(project.visitor(*MINE, "-o", "/tmp/first", recording=recording))
        yield project


@pytest.fixture(scope="module")
def prometheus(project):
    """Asks a real Prometheus, which has the rules and labels each service as the PodMonitor does."""
    network, targets = project.network, []
    for name in SERVICES:
        port = project.services[name]["environment"]["SCREENMINE_METRICS_LISTEN"].split(":")[1]
        targets.append({"targets": [f"{name}:{port}"], "labels": {"service": name, "namespace": "test"}})
    config = {
        "global": {"scrape_interval": "2s", "evaluation_interval": "2s"},
        "rule_files": [str(MONITORING / "alerts.yaml")],
        "scrape_configs": [{"job_name": "screenmine", "static_configs": targets}],
    }
    folder = network.volume("prometheus")
    (folder / "config.yaml").write_text(json.dumps(config))
    command = ["prometheus", "--config.file=/tmp/config.yaml", "--storage.tsdb.path=/tmp/data"]
    network.join("prometheus")
    network.start(Container("prometheus", command, writable={"/tmp": folder}))

    def ask(query):
        url = f"http://{network.addresses['prometheus']}:9090/api/v1/query?{urlencode({'query': query})}"
        reply = network.get(url)
        return [each["metric"] for each in json.loads(reply)["data"]["result"]] if reply else None

    network.wait_for("prometheus", lambda: len(ask("count_over_time(up[1m]) > 2") or ()) == len(SERVICES))
    yield ask
    network.machine.stop("prometheus")


def panel_queries():
    panels = json.loads((MONITORING / "dashboard.json").read_text())["panels"]
    queries = [target["expr"] for panel in panels for target in panel["targets"]]
    return [each.replace("$namespace", "test").replace("$__rate_interval", "1m") for each in queries]


def alerts():
    return yaml.safe_load((MONITORING / "alerts.yaml").read_text())["groups"][0]["rules"]


@pytest.mark.parametrize("profile", ["cpu", "gpu"])
def test_each_profile_has_one_triton_and_publishes_only_on_loopback(tmp_path, profile):
    services = configuration(tmp_path / "secrets", profile)
    assert services.keys() == {*SERVICES, "nats", "minio", f"triton-{profile}"}
    assert ("nvidia" in json.dumps(services)) == (profile == "gpu")
    assert {port["host_ip"] for each in services.values() for port in each.get("ports", [])} == {"127.0.0.1"}
    assert all(each["read_only"] for each in services.values())
    assert all(services[name]["build"]["target"] == name for name in SERVICES)


def test_secrets_are_random_private_and_made_once(tmp_path):
    first, again, other = (configuration(tmp_path / name)["minio"]["environment"] for name in "aab")
    assert first == again != other
    assert (tmp_path / "a").stat().st_mode & 0o777 == 0o600


def test_the_services_mine_a_recording(project):
    assert "Blocked" in (project.network.volume("out") / "first/decisions.json").read_text()


def test_a_misspelt_setting_or_a_wrong_port_would_fail_these_checks(project):
    network, report = project.network, project.containers["report"]
    with pytest.raises(AssertionError, match="SCREENMINE_NAT_URL"):
        network.start(replace(report, environment={"SCREENMINE_NAT_URL": "nats://nats:4222"}))
    network.join("stray")
    wrong = report.environment | {"SCREENMINE_NATS_URL": "nats://nats:4223"}
    network.start(stray := replace(report, host="stray", environment=wrong))
    network.wait_for("stray", lambda: "ConnectionRefusedError" in network.machine.log("stray").read_text())
    assert not network.succeeds(replace(stray, command=project.services["report"]["healthcheck"]["test"][1:]))
    network.machine.stop("stray")


def test_every_panel_has_data_and_every_alert_names_metrics_and_labels_that_exist(
    project, prometheus, recording
):
    project.network.run(
        project.visitor("screenmine", "predict", "/tmp/first", "/in/new/log.csv", recording=recording)
    )
    for query in panel_queries():
        until(lambda query=query: prometheus(query), seconds=20, pause=1)
    for query in [*panel_queries(), *(alert["expr"] for alert in alerts())]:
        names = set(re.findall(r"\b(?:screenmine_\w+|process_\w+|up\b)", query))
        series = [prometheus(name) for name in names]
        assert series, query
        assert all(series), query
        labels = {
            *re.findall(r"(\w+)=", query),
            *re.findall(r"\w+", " ".join(re.findall(r"by \((.*?)\)", query))),
        }
        assert labels <= {label for each in series for label in each[0]}, query


def test_no_alert_fires_until_a_task_fails(project, prometheus, recording):
    firing = 'ALERTS{alertstate="firing"}'
    assert prometheus(firing) == []
    # The worker that runs here has no PaddleOCR.
    failing = project.visitor(*MINE, "-o", "/tmp/failed", "--ocr", "paddleocr", recording=recording)
    assert not project.network.succeeds(failing)
    (alert,) = until(lambda: prometheus(firing), seconds=30, pause=1)
    assert (alert["alertname"], alert["service"]) == ("ScreenmineTaskFailed", "ocr")


def test_the_docs_say_what_to_do_about_every_alert():
    docs = (ROOT / "docs/deploy.md").read_text()
    assert set(re.findall(r"`(Screenmine\w+)`", docs)) == {alert["alert"] for alert in alerts()}


def test_a_backup_that_fails_leaves_no_folder(project):
    saving = project.visitor(BACKUP, "save", "/tmp/refused")
    wrong = saving.environment | {"SCREENMINE_S3_SECRET_KEY": "wrong", "PASSES": "1"}
    assert not project.network.succeeds(replace(saving, environment=wrong))
    assert not list(project.network.volume("out").glob("refused*"))


def test_a_backup_restores_every_job_and_token_on_empty_servers(project, network, recording):
    def states(of):
        jobs = json.loads(of.network.run(of.visitor("screenmine", "jobs", "list", "--json")))
        return {job["name"]: job["state"] for job in jobs}

    old = project.network
    old.machine.stop("report")
    old.start(project.visitor(*MINE, "-o", "/tmp/second", "--learner", "cart", recording=recording))
    metrics = f"http://{old.addresses['gateway']}:7151/metrics"
    old.wait_for("visitor", lambda: 'screenmine_queued_tasks{queue="report"} 1' in old.get(metrics))
    before = states(project)
    old.run(project.visitor(BACKUP, "save", "/tmp/backup"))
    assert not old.succeeds(project.visitor(BACKUP, "save", "/tmp/backup"))
    old.machine.down()

    new = Project(network)
    new.shell["SCREENMINE_TOKEN"] = project.shell["SCREENMINE_TOKEN"]
    new.start(["nats", "minio", "gateway", "report"])
    network.run(
        new.visitor(BACKUP, "restore", "/in", "--with-tokens", recording=old.volume("out") / "backup")
    )
    first, *_, second = before
    assert (before[first], before[second]) == ("JOB_STATE_SUCCEEDED", "JOB_STATE_RUNNING")
    for job, folder in (first, "first"), (second, "second"):
        network.run(new.visitor("screenmine", "jobs", "fetch", job, "-o", f"/tmp/{folder}"))
    assert states(new) == before | {second: "JOB_STATE_SUCCEEDED"}
    original, restored = (each.volume("out") / "first" for each in (old, network))
    for file in filter(lambda path: path.is_file(), original.rglob("*")):
        assert (restored / file.relative_to(original)).read_bytes() == file.read_bytes()
