"""A real API server on loopback. It has no nodes and no controllers, so nothing that it accepts is run."""

import json
import os
import secrets
import subprocess
from uuid import uuid4

from deploy.machine import Machine
from tests.deploy.programs import ROOT, run
from tests.system.services.waiting import until

CHART, VALUES = ROOT / "k8s/screenmine", ROOT / "k8s/values"
KINDS = "deploy,sts,svc,secret,cm,netpol,pdb,ing,scaledobjects,podmonitors"


class ApiServer:
    def __init__(self, folder):
        self._machine, self._folder = Machine(folder), folder
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("HELM_")}
        self.environment = inherited | {"KUBECONFIG": str(folder / "config"), "HOME": str(folder)}

    def start(self):
        machine, folder, token = self._machine, self._folder, secrets.token_hex()
        etcd, peer = (f"http://{machine.address(name)}" for name in ("etcd", "peer"))
        urls = [
            f"--listen-client-urls={etcd}",
            f"--advertise-client-urls={etcd}",
            f"--listen-peer-urls={peer}",
        ]
        machine.start("etcd", ["etcd", f"--data-dir={folder}/etcd", *urls])
        machine.wait_for("etcd")
        run("openssl", "genrsa", "-out", folder / "accounts.key", "2048")
        (folder / "tokens").write_text(f"{token},admin,admin,system:masters\n")
        options = {
            "etcd-servers": etcd,
            "bind-address": "127.0.0.1",
            "advertise-address": "127.0.0.1",
            "endpoint-reconciler-type": "none",
            "secure-port": machine.address("api").split(":")[1],
            "cert-dir": folder,
            "token-auth-file": folder / "tokens",
            "authorization-mode": "RBAC",
            "service-cluster-ip-range": "198.51.100.0/24",
            "service-account-issuer": "https://localhost",
            "service-account-key-file": folder / "accounts.key",
            "service-account-signing-key-file": folder / "accounts.key",
        }
        machine.start("api", ["kube-apiserver", *(f"--{name}={value}" for name, value in options.items())])
        machine.wait_for("api")
        server = {"server": f"https://{machine.address('api')}", "certificate-authority": "apiserver.crt"}
        config = {
            "clusters": [{"name": "test", "cluster": server}],
            "users": [{"name": "test", "user": {"token": token}}],
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
            "current-context": "test",
        }
        (folder / "config").write_text(json.dumps(config))
        until(lambda: not self.refusal("kubectl", "get", "--raw=/readyz"), seconds=180, pause=2)
        self.run("kubectl", "create", "--filename", ROOT / "tests/deploy/crds")
        self.run("kubectl", "wait", "--for=condition=Established", "crd", "--all")

    def stop(self):
        self._machine.stop("api", "etcd", patience=0)

    def run(self, *command, **options):
        return run(*command, env=self.environment, **options)

    def refusal(self, *command, **options):
        """What it complains of, if it fails."""
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True, **options)
        return done.stderr if done.returncode else ""


class Release:
    """In a namespace of its own, which enforces the restricted Pod Security level."""

    def __init__(self, api):
        self.api, self.namespace = api, f"test-{uuid4().hex[:8]}"
        labels = {f"pod-security.kubernetes.io/{mode}": "restricted" for mode in ("enforce", "warn")}
        namespace = {"name": self.namespace, "labels": labels}
        self.create({"apiVersion": "v1", "kind": "Namespace", "metadata": namespace})

    def kubectl(self, *arguments, **options):
        return self.api.run("kubectl", "--namespace", self.namespace, *arguments, **options)

    def helm(self, *arguments):
        return self.api.run("helm", "--namespace", self.namespace, *arguments)

    def create(self, manifest, *flags):
        self.kubectl("create", "--filename=-", *flags, input=json.dumps(manifest))

    def apply(self, *arguments):
        """Installs or upgrades, and notes what the server then holds."""
        self.helm("upgrade", "--install", "screenmine", CHART, *arguments)
        self._objects = json.loads(self.kubectl("get", KINDS, "--output=json"))["items"]
        return self

    def __getitem__(self, kind):
        return {each["metadata"]["name"]: each for each in self._objects if each["kind"] == kind}
