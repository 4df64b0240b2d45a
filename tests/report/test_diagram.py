from collections import Counter
from itertools import combinations, pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from screenmine.report import graph
from screenmine.report.diagram import lay_out
from screenmine.report.graph import START, Edge, Node
from tests.depot import findings_of


def places(*paths):
    edges = graph.build(findings_of(paths)).edges
    return Counter(node.activity for node in {edge.target for edge in edges} if node.kind == "screen")


def overlap(box, left, top, right, bottom):
    return box.x < right and left < box.x + box.width and box.y < bottom and top < box.y + box.height


def test_a_screen_that_the_routine_comes_back_to_is_drawn_in_each_place():
    assert places("a b c b d", "a b c b d") == {"a": 1, "b": 2, "c": 1, "d": 1}


def test_ways_that_meet_again_share_what_follows():
    assert places("a:left b d e", "a:right c d e") == dict.fromkeys("abcde", 1)


@settings(derandomize=True, max_examples=80, deadline=None)
@given(
    st.lists(st.lists(st.sampled_from("abcdefg"), min_size=1, max_size=8), min_size=1, max_size=6),
    st.booleans(),
)
def test_edges_run_at_right_angles_and_through_no_node(paths, downward):
    def node(name):
        return Node("gateway" if name in "ab" else "screen", name)

    edges = Counter(Edge(*pair) for path in paths for pair in pairwise([START, *map(node, path)]))
    diagram = lay_out(
        edges,
        lambda one: (40, 40) if one.kind == "gateway" else (90, 60),
        (60, 20),
        downward=downward,
        lane=120,
    )
    assert diagram.routes.keys() == edges.keys()
    for one, other in combinations(diagram.boxes.values(), 2):
        assert not overlap(one, other.x, other.y, other.x + other.width, other.y + other.height)
    for route in diagram.routes.values():
        for ends in pairwise(route.points):
            (left, right), (top, bottom) = map(sorted, zip(*ends, strict=True))
            assert left == right or top == bottom
            assert 0 <= left <= right <= diagram.width
            assert 0 <= top <= bottom <= diagram.height
            assert not any(overlap(box, left, top, right, bottom) for box in diagram.boxes.values())
