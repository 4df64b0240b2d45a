import numpy as np
import pytest

from screenmine import crops, detection
from screenmine.v1 import screen_pb2 as types
from screenmine.v1.crops_pb2 import (
    CROP_KIND_WIDGET,
    Classes,
    DetectedScreen,
    Inventory,
    Texts,
)

TEXT, BUTTON, INPUT = types.ELEMENT_TYPE_TEXT, types.ELEMENT_TYPE_BUTTON, types.ELEMENT_TYPE_TEXT_INPUT


def assembled(*elements, inks=None, enabled=True, doubtful=False):
    """Each element is a box, a type and a text, which is None if unread. Each is a batch of its own."""
    numbers = range(len(elements))
    screen = DetectedScreen(
        screenshot="a.png", boxes=[side for box, *_ in elements for side in box], crops=numbers
    )
    inventory, states = (
        Inventory(screens=[screen]),
        {"checked": [False], "enabled": [enabled], "doubtful": [doubtful]},
    )
    classes = (
        Classes(types=[kind], fills=[number], inks=[ink], looks=[b"look"], **states)
        for (_, kind, _), number, ink in zip(elements, numbers, inks or numbers, strict=True)
    )
    texts = (Texts(texts=[text or ""], unread=[text is None]) for *_, text in elements)
    return detection.assemble(inventory, classes, texts).screens[0]


def test_a_button_carries_its_text_and_the_colour_of_that_text():
    screen = assembled(((0, 0, 80, 30), BUTTON, ""), ((20, 10, 60, 20), TEXT, "Save"))
    assert (screen.types, screen.texts, screen.boxes) == ([BUTTON], ["Save"], [0, 0, 80, 30])
    assert (screen.fills, screen.inks, screen.looks) == ([0], [1], [b"look"])


def test_the_lines_of_an_input_are_joined_in_reading_order():
    screen = assembled(
        ((5, 25, 60, 35), TEXT, "second"), ((0, 0, 200, 90), INPUT, ""), ((5, 5, 60, 15), TEXT, "first")
    )
    assert screen.texts == ["first second"]


def test_a_row_that_was_taken_for_an_input_does_not_swallow_its_cells():
    screen = assembled(
        ((0, 0, 900, 40), INPUT, ""), ((500, 15, 560, 25), TEXT, "Sum"), ((600, 15, 680, 25), TEXT, "12.50")
    )
    assert (screen.types, screen.texts) == ([TEXT, TEXT], ["Sum", "12.50"])


def test_a_digit_of_an_amount_is_no_icon():
    screen = assembled(((0, 0, 9, 12), types.ELEMENT_TYPE_ICON, ""), ((0, 0, 70, 14), TEXT, "4,500.00"))
    assert screen.types == [TEXT]


def test_a_line_belongs_to_the_smallest_control_round_it():
    screen = assembled(
        ((0, 0, 300, 40), INPUT, ""), ((240, 5, 295, 35), BUTTON, ""), ((250, 15, 280, 25), TEXT, "Go")
    )
    assert screen.texts == ["", "Go"]


def test_a_control_whose_text_is_unread_says_so():
    assert assembled(((0, 0, 80, 30), INPUT, ""), ((20, 10, 60, 20), TEXT, None)).unread == [True]


def test_a_caption_stays_an_element_and_a_tick_does_not():
    checkbox = (0, 0, 14, 14), types.ELEMENT_TYPE_CHECKBOX, ""
    assert assembled(checkbox, ((3, 3, 11, 11), TEXT, "v"), ((20, 2, 60, 12), TEXT, "Paid")).texts == [
        "",
        "Paid",
    ]


def test_what_is_no_element_or_says_nothing_is_left_out():
    assert not assembled(((0, 0, 9, 9), types.ELEMENT_TYPE_UNSPECIFIED, ""), ((20, 0, 29, 9), TEXT, "")).types


def test_a_row_is_read_from_the_left_though_its_boxes_differ_in_height():
    screen = assembled(
        ((90, 8, 120, 20), TEXT, "b"), ((0, 30, 30, 40), TEXT, "c"), ((0, 12, 30, 20), TEXT, "a")
    )
    assert screen.texts == ["a", "b", "c"]


def test_a_job_without_a_readable_screenshot_keeps_its_problems():
    inventory = detection.distinct([detection.detect(None, [("gone.png", None)])], [].append)
    (screen,) = detection.assemble(inventory, [], []).screens
    assert (inventory.batches, screen.screenshot, screen.problem) == (0, "gone.png", "the file is missing")


def test_a_large_picture_is_shrunk():
    crop = crops.cut(np.zeros((1080, 1920, 3), np.uint8), (0, 0, 1920, 1080), CROP_KIND_WIDGET)
    assert crops.pixels(crop).shape == (crop.height, crop.width, 3)
    assert crop.width * crop.height < 1.01 * crops.LARGEST_WIDGET


def test_an_icon_is_no_letter_but_a_badge_keeps_its_count():
    icons = (((left, 0, left + 20, 20), types.ELEMENT_TYPE_ICON, "") for left in (0, 40))
    assert assembled(*icons, ((1, 1, 19, 19), TEXT, "O"), ((47, 5, 53, 15), TEXT, "3")).texts == ["", "", "3"]


def test_a_word_that_was_boxed_twice_is_said_once():
    assert assembled(((50, 0, 70, 10), TEXT, "Ltd"), ((0, 0, 70, 10), TEXT, "Acme Ltd")).texts == ["Acme Ltd"]


BRIGHT, MUTED, PALE = 0xE0E0E0, 0x909090, 0x505050


def test_a_line_much_paler_than_the_rest_is_greyed_out():
    lines = (((0, top, 60, top + 10), TEXT, "Word") for top in range(0, 80, 20))
    assert assembled(*lines, inks=[BRIGHT, MUTED, PALE, BRIGHT]).enabled == [True, True, False, True]


@pytest.mark.parametrize("enabled", [False, True])
@pytest.mark.parametrize("ink", [BRIGHT, PALE])
@pytest.mark.parametrize("doubtful", [False, True])
def test_a_switch_in_doubt_is_greyed_out_if_its_caption_is(enabled, ink, doubtful):
    switch, caption = ((0, 0, 30, 16), types.ELEMENT_TYPE_TOGGLE, ""), ((38, 3, 90, 13), TEXT, "Paid")
    other = (0, 40, 60, 50), TEXT, "Total"
    screen = assembled(switch, caption, other, inks=[PALE, ink, BRIGHT], enabled=enabled, doubtful=doubtful)
    assert screen.enabled[0] == (ink == BRIGHT if doubtful else enabled)
