"""Does for a release what the controllers, the cluster's DNS and the kubelet would."""

import json
import re
from base64 import b64decode
from copy import deepcopy
from dataclasses import replace
from uuid import uuid4

import yaml

from tests.deploy.containers import Container


def pods_of(release):
    """One pod of each Deployment, all those of each StatefulSet, and that of `helm test`, by short names."""
    pods = [yaml.safe_load(release.helm("get", "hooks", "screenmine"))]
    for name, workload in (release["Deployment"] | release["StatefulSet"]).items():
        spec = workload["spec"]
        for suffix in [f"-{n}" for n in range(spec["replicas"])] if "serviceName" in spec else [""]:
            pod = {"apiVersion": "v1", "kind": "Pod", **deepcopy(spec["template"])}
            pod["metadata"]["name"] = name + suffix
            if suffix:
                pod["spec"]["subdomain"] = spec["serviceName"]
            for claim in (each["metadata"]["name"] for each in spec.get("volumeClaimTemplates", [])):
                source = {"claimName": f"{claim}-{name}{suffix}"}
                pod["spec"]["volumes"].append({"name": claim, "persistentVolumeClaim": source})
            pods.append(pod)
    return {pod["metadata"]["name"].removeprefix("screenmine-"): pod for pod in pods}


def port_of(pod, port):
    named = {each["name"]: each["containerPort"] for each in pod["spec"]["containers"][0].get("ports", [])}
    return named[port] if isinstance(port, str) else port


def names_of(release, pod):
    names = []
    for name, service in release["Service"].items():
        if service["spec"]["selector"].items() <= pod["metadata"]["labels"].items():
            # No proxy stands between, so a Service must not change the port.
            assert all(each["port"] == port_of(pod, each["targetPort"]) for each in service["spec"]["ports"])
            names.append(f"{name}.{release.namespace}.svc")
            if service["spec"]["clusterIP"] == "None" and pod["spec"].get("subdomain") == name:
                names.append(f"{pod['metadata']['name']}.{names[-1]}")
    return names


class Node:
    def __init__(self, network, release):
        self.network, self.release, self.pods = network, release, pods_of(release)
        self.containers = {}
        for name, pod in self.pods.items():
            network.join(name, names_of(release, pod))

    def start(self, names):
        """Returns when they pass all their probes."""
        for name in names:
            self.network.start(self.prepare(name))
        for name in names:
            container = self.pods[name]["spec"]["containers"][0]
            assert {"readinessProbe", "livenessProbe"} <= container.keys()
            for probe in (container[key] for key in container if key.endswith("Probe")):
                self.network.wait_for(name, lambda name=name, probe=probe: self._passes(name, probe))

    def prepare(self, name):
        """The pod's container, once its init containers have run."""
        pod = self.pods[name]
        volumes = {each["name"]: self._volume(each) for each in pod["spec"]["volumes"]}
        for container in pod["spec"].get("initContainers", []):
            self.network.run(self._container(name, container, volumes))
        (container,) = pod["spec"]["containers"]
        self.containers[name] = self._container(name, container, volumes)
        return self.containers[name]

    def execute(self, name, *command):
        return self.network.run(replace(self.containers[name], command=list(command)))

    def _passes(self, name, probe):
        if request := probe.get("httpGet"):
            address = f"{self.network.addresses[name]}:{port_of(self.pods[name], request['port'])}"
            return self.network.get(f"{request['scheme']}://{address}{request['path']}") is not None
        return self.network.accepts(name, port_of(self.pods[name], probe["tcpSocket"]["port"]))

    def _container(self, name, container, volumes):
        pod, environment, readable, writable = self.pods[name], {}, {}, {}
        for variable in container.get("env", []):
            match variable:
                case {"value": value}:
                    value = re.sub(r"\$\((\w+)\)", lambda found: environment[found[1]], value)
                case {"valueFrom": {"secretKeyRef": source}}:
                    value = self._secret(source["name"])[source["key"]]
                case {"valueFrom": {"fieldRef": {"fieldPath": "metadata.name"}}}:
                    value = pod["metadata"]["name"]
                case _:
                    raise NotImplementedError(json.dumps(variable))
            environment[variable["name"]] = value
        for mount in container["volumeMounts"]:
            (readable if mount.get("readOnly") else writable)[mount["mountPath"]] = volumes[mount["name"]]
        user = pod["spec"]["securityContext"]["runAsUser"]
        return Container(name, container["command"], environment, readable, writable, user)

    def _secret(self, name):
        return {key: b64decode(value).decode() for key, value in self.release["Secret"][name]["data"].items()}

    def _volume(self, volume):
        files = {}
        match volume:
            case {"persistentVolumeClaim": {"claimName": name}}:
                return self.network.volume(name)
            case {"configMap": {"name": name}}:
                files = self.release["ConfigMap"][name]["data"]
            case {"secret": {"secretName": name, "items": items}}:
                files = {item["path"]: self._secret(name)[item["key"]] for item in items}
            case {"secret": {"secretName": name}}:
                files = self._secret(name)
        folder = self.network.volume(uuid4().hex)
        for name, content in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(content)
        return folder
