"""What a release's network policies allow, by the rules of the NetworkPolicy API."""

from dataclasses import dataclass, field
from ipaddress import ip_address, ip_network


@dataclass(frozen=True)
class Peer:
    """A pod; or with no namespace, a machine outside the cluster."""

    namespace: str | None = None
    labels: dict = field(default_factory=dict)
    address: str = "203.0.113.1"


def allows(release, source, target, port):
    return _lets(release, "Egress", source, target, port) and _lets(release, "Ingress", target, source, port)


def _lets(release, direction, own, other, port):
    policies = [
        spec
        for spec in (policy["spec"] for policy in release["NetworkPolicy"].values())
        if own.namespace == release.namespace
        and direction in spec["policyTypes"]
        and _selects(spec["podSelector"], own.labels)
    ]
    peers = "to" if direction == "Egress" else "from"
    return not policies or any(
        (not rule.get("ports") or port in [each["port"] for each in rule["ports"]])
        and (not rule.get(peers) or any(_names(release, peer, other) for peer in rule[peers]))
        for policy in policies
        for rule in policy.get(direction.lower(), [])
    )


def _names(release, peer, other):
    if "ipBlock" in peer:
        return ip_address(other.address) in ip_network(peer["ipBlock"]["cidr"])
    label = "kubernetes.io/metadata.name"
    namespaces = peer.get("namespaceSelector", {"matchLabels": {label: release.namespace}})
    return (
        other.namespace is not None
        and _selects(namespaces, {label: other.namespace})
        and _selects(peer.get("podSelector", {}), other.labels)
    )


def _selects(selector, labels):
    return selector.get("matchLabels", {}).items() <= labels.items() and all(
        each["operator"] == "In" and labels.get(each["key"]) in each["values"]
        for each in selector.get("matchExpressions", [])
    )
