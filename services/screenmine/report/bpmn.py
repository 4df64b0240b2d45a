"""The process as BPMN 2.0, with its diagram."""

from collections import Counter

from screenmine.report import dmn, markup
from screenmine.report.diagram import lay_out
from screenmine.report.findings import Findings
from screenmine.report.graph import Edge, Graph, Node

SIZES = {
    "start": (36, 36),
    "screen": (120, 80),
    "rules": (120, 80),
    "gateway": (50, 50),
    "join": (50, 50),
    "end": (36, 36),
}
"""Widths and heights in pixels, as BPMN editors draw them."""

LABEL = (90, 42)
"""Pixels for three lines of a label, at the width at which editors wrap it."""

LANE = 140
"""Pixels from one path to the next: a task, and the labels above and below it."""


def export(findings: Findings, graph: Graph) -> bytes:
    """One task for each place of a screen, and a business rule task for each explained decision."""
    explained = {decision.id: decision for decision in findings.decisions if decision.explained}
    edges = graph.edges
    for gateway in dict.fromkeys(edge.target for edge in edges if edge.target.kind == "gateway"):
        if gateway.decision in explained:
            edges = _insert_before(edges, gateway, gateway._replace(kind="rules"))
    # BPMN reads two flows out of a task as work in parallel.
    for node, ways in Counter(edge.source for edge in edges).items():
        if ways > 1 and node.kind != "gateway":
            edges = _insert_after(edges, node, node._replace(kind="gateway"))
    for node, ways in Counter(edge.target for edge in edges).items():
        if ways > 1:
            edges = _insert_before(edges, node, node._replace(kind="join"))

    diagram = lay_out(edges, lambda node: SIZES[node.kind], LABEL, downward=False, lane=LANE)
    ids: dict[Node | Edge, str] = {node: f"{node.kind}_{n}" for n, node in enumerate(diagram.boxes, 1)}
    ids |= {edge: f"flow_{n}" for n, edge in enumerate(diagram.routes, 1)}
    return markup.fill(
        "process.bpmn.j2",
        findings=findings,
        diagram=diagram,
        ids=ids,
        counts=edges,
        explained=explained,
        variables=dmn.decision_variables(findings),
        literal=dmn.literal,
        label=LABEL,
    )


def _insert_before(edges: Counter[Edge], node: Node, new: Node) -> Counter[Edge]:
    moved = Counter({(e._replace(target=new) if e.target == node else e): n for e, n in edges.items()})
    moved[Edge(new, node)] = sum(n for edge, n in edges.items() if edge.target == node)
    return moved


def _insert_after(edges: Counter[Edge], node: Node, new: Node) -> Counter[Edge]:
    moved = Counter({(e._replace(source=new) if e.source == node else e): n for e, n in edges.items()})
    moved[Edge(node, new)] = sum(n for edge, n in edges.items() if edge.source == node)
    return moved
