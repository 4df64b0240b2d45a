import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from training.classifier.decoys import decoys
from training.dataset import Element
from training.degrade import degrade
from training.screens import truth

LINE = Element(type="text", box=(10, 10, 110, 26), text="Total due")
ALL = (0, 0, 200, 100)
boxes = st.tuples(*[st.integers(0, 90)] * 2, *[st.integers(1, 90)] * 2).map(
    lambda box: (box[0], box[1], box[0] + box[2], box[1] + box[3])
)


def page():
    return np.full((200, 600, 3), 255, np.uint8)


def test_a_line_under_a_dialog_is_left_out():
    assert truth.visible(LINE, ALL, [(0, 0, 150, 50)]) is None


def test_a_line_that_a_dialog_partly_covers_is_cut():
    found = truth.visible(LINE, ALL, [(60, 0, 150, 50)])

    assert (found.box, found.cut) == ((10, 10, 60, 26), True)


@settings(derandomize=True)
@given(boxes, boxes, st.lists(boxes, max_size=3))
def test_what_is_visible_lies_inside_the_clip_and_under_no_cover(box, clip, covers):
    found = truth.visible(Element(type="button", box=box), clip, covers)

    if found:
        assert truth.overlap(truth.overlap(box, clip), found.box) == found.box
        assert not any(truth.area(truth.overlap(found.box, cover)) for cover in covers)


def test_a_line_is_boxed_round_its_ink():
    screen = page()
    screen[14:23, 12:70] = 0

    (found,) = truth.seen([truth.Report(element=LINE, by_ink=True)], screen, page())

    assert (found.box, found.cut) == ((12, 14, 70, 23), False)


def test_text_too_faint_to_read_is_left_out():
    screen = page()
    screen[14:23, 12:70] = 245

    assert truth.seen([truth.Report(element=LINE, by_ink=True)], screen, page()) == []


def test_a_badge_is_a_decoy_and_a_button_is_not():
    screen, badge = page(), (4, 4, 120, 34)
    screen[4:34, 4:120] = 90

    def found(*elements):
        return [decoy.box for decoy in decoys(screen, [LINE, *elements], np.random.default_rng(0))]

    assert badge in found()
    assert badge not in found(Element(type="button", box=badge))


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 1000), st.sampled_from([(41, 63), (41, 63, 3)]))
def test_degrading_moves_nothing(seed, shape):
    pixels = np.full(shape, 255, np.uint8)
    pixels[10:20, 30:45] = 0

    degraded = degrade(pixels, np.random.default_rng(seed))

    assert degraded.shape == shape
    assert np.array_equal(degraded[[15, 8, 21], 37] < 128, pixels[[15, 8, 21], 37] < 128)
    assert np.array_equal(degraded[15, [28, 31, 43, 46]] < 128, pixels[15, [28, 31, 43, 46]] < 128)
