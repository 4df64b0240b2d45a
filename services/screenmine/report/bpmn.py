"""The process as BPMN 2.0, with its diagram."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from screenmine.report import dmn, instructions, markup
from screenmine.report.diagram import Diagram, lay_out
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

POOL_HEAD = 30
"""Pixels across the strip that has a pool's name."""


class Pool(NamedTuple):
    """One routine's process."""

    id: str
    name: str
    top: int
    diagram: Diagram
    ids: dict[Node | Edge, str]
    counts: Counter[Edge]


def export(findings: Findings, *graphs: Graph) -> bytes:
    """One task for each place of a screen, and a business rule task for each explained decision.

    Several routines stand in pools, one below the other.
    """
    explained = {decision.id: decision for decision in findings.decisions if decision.explained}
    pools: list[Pool] = []
    for number, graph in enumerate(graphs, 1):
        suffix = f"_{number}" * (len(graphs) > 1)
        edges = _with_gateways(graph, explained)
        diagram = lay_out(edges, lambda node: SIZES[node.kind], LABEL, downward=False, lane=LANE)
        ids: dict[Node | Edge, str] = {
            one: f"{one.kind}_{n}{suffix}" for n, one in enumerate(diagram.boxes, 1)
        }
        ids |= {edge: f"flow_{n}{suffix}" for n, edge in enumerate(diagram.routes, 1)}
        top = sum(pool.diagram.height + POOL_HEAD for pool in pools)
        pools.append(Pool(f"routine{suffix}", graph.name, top, diagram, ids, edges))
    return markup.fill(
        "process.bpmn.j2",
        findings=findings,
        pools=pools,
        head=POOL_HEAD,
        explained=explained,
        variables=dmn.decision_variables(findings),
        literal=dmn.literal,
        label=LABEL,
        steps=lambda pool, node: instructions.of_task(instructions.of_routine(findings, pool.name), node),
    )


def _with_gateways(graph: Graph, explained: Collection[str]) -> Counter[Edge]:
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
    return edges


def _insert_before(edges: Counter[Edge], node: Node, new: Node) -> Counter[Edge]:
    moved = Counter({(e._replace(target=new) if e.target == node else e): n for e, n in edges.items()})
    moved[Edge(new, node)] = sum(n for edge, n in edges.items() if edge.target == node)
    return moved


def _insert_after(edges: Counter[Edge], node: Node, new: Node) -> Counter[Edge]:
    moved = Counter({(e._replace(source=new) if e.source == node else e): n for e, n in edges.items()})
    moved[Edge(node, new)] = sum(n for edge, n in edges.items() if edge.source == node)
    return moved
