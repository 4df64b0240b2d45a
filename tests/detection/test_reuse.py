import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from screenmine import crops, detection, images
from screenmine.detection import strips
from screenmine.detection.likeness import Catalogue
from screenmine.v1.crops_pb2 import CROP_KIND_TEXT, CROP_KIND_WIDGET
from tests.detection.drawing import VALUES, boxes, desktop, detect, encoded, font, form, misses, shown

LONG_FORM = [f"{value} {7919 * index}" for index, value in enumerate(VALUES * 4)]


def cost_of_last(network, screens):
    """The pixels that the network sees of the last screen, as a share of those when it comes alone."""
    seen = []
    for chunk in (screens, screens[:-1], screens[-1:]):
        before = network.pixels
        detect(network, chunk)
        seen.append(network.pixels - before)
    return (seen[0] - seen[1]) / seen[2]


def assert_as_if_alone(network, screens):
    reused, alone = (
        boxes(detect(network, screens).screens[-1]),
        boxes(detect(network, screens[-1:]).screens[0]),
    )
    assert len(reused) == len(alone)
    assert misses(alone, reused, 2) == []


def test_a_screen_seen_before_costs_nothing_whatever_came_between(network):
    first, other = desktop(form()[0]), desktop(form(VALUES[:2])[0], (101, 77))
    assert cost_of_last(network, [first, other, first]) == 0


def test_only_a_changed_field_is_detected_anew(network):
    screens = [desktop(form(values)[0]) for values in (VALUES, ("Ada Byron King", *VALUES[1:]))]
    assert cost_of_last(network, screens) < 0.3
    assert_as_if_alone(network, screens)


def test_typing_in_a_long_input_does_not_cost_its_whole_length(network):
    screens = [form([text], input_width=1500)[0] for text in ("Ada", "Ada Byron")]
    assert cost_of_last(network, screens) < 0.3
    assert_as_if_alone(network, screens)


def test_a_screen_may_draw_on_two_earlier_ones(network):
    pairs = (
        ("Ada Byron", "Alan Turing"),
        ("Grace Hopper", "Edsger Dijkstra"),
        ("Ada Byron", "Edsger Dijkstra"),
    )
    screens = [desktop(form((first, *VALUES[1:5], last))[0]) for first, last in pairs]
    assert cost_of_last(network, screens) == 0


@pytest.mark.parametrize("moved", [(137, 71), (48, 64), (21, 19)])
def test_a_moved_window_keeps_its_crops(network, moved):
    screens = [desktop(form()[0], at) for at in ((32, 32), moved)]
    before, after = detect(network, screens).screens
    assert sorted(before.crops) == sorted(after.crops)
    assert cost_of_last(network, screens) < 0.3
    assert_as_if_alone(network, screens)


def test_a_scrolled_page_is_detected_only_where_it_is_new(network):
    screens = [desktop(form(LONG_FORM)[0], (32, top), (640, 800)) for top in (-7, -77)]
    assert cost_of_last(network, screens) < 0.4
    assert_as_if_alone(network, screens)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    digits=st.lists(st.sampled_from("0123456789"), min_size=3, max_size=3),
    ticks=st.lists(st.booleans(), min_size=3, max_size=3),
    places=st.lists(st.sampled_from([(32, 32), (75, 41), (-40, 150)]), min_size=3, max_size=3),
)
def test_every_crop_of_a_lossless_screenshot_holds_its_own_pixels(network, digits, ticks, places):
    screens = [
        desktop(form((VALUES[0], f"1,2{digit}0.50", *VALUES[2:]), ticked)[0], at)
        for digit, ticked, at in zip(digits, ticks, places, strict=True)
    ]
    detections = detect(network, screens)
    for index, (screen, (left, top)) in enumerate(zip(screens, places, strict=True)):
        assert misses(form()[1][3:4] + np.tile((left, top), 2), boxes(detections.screens[index]), 4) == []
        for box, pixels in shown(detections, index):
            assert np.array_equal(pixels, crops.surroundings(np.asarray(screen), box, crops.MARGIN))


def through_jpeg(paint, at, paper, quality, kind, size):
    image = Image.new("RGB", (96, 48), (paper,) * 3)
    paint(ImageDraw.Draw(image), *at)
    pixels = images.decode(encoded(image, "JPEG", quality=quality)).pixels
    crop = crops.cut(pixels, (*at, at[0] + size[0], at[1] + size[1]), kind)
    crop.lossy = True
    return crop


def number(text, at, size=13, ink=0, paper=255, quality=60):
    def paint(draw, x, y):
        draw.text((x, y), text, (ink,) * 3, font(size))

    return through_jpeg(paint, at, paper, quality, CROP_KIND_TEXT, (4 * size, size + 3))


def checkbox(tick, at, side, quality):
    def paint(draw, x, y):
        draw.rectangle((x, y, x + side - 1, y + side - 1), "white", "black")
        draw.line((x + 3, y + side // 2, x + side // 2, y + side - 4, x + side - 3, y + 3), (tick,) * 3, 1)

    return through_jpeg(paint, at, 240, quality, CROP_KIND_WIDGET, (side, side))


def count(*several):
    catalogue = Catalogue()
    return len({catalogue.number(crop)[0] for crop in several})


PLACES = st.tuples(st.integers(8, 23), st.integers(8, 23))
QUALITIES = st.integers(40, 95)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(
    digits=st.permutations("0123456789"),
    places=st.tuples(PLACES, PLACES),
    size=st.integers(10, 16),
    tones=st.sampled_from([(0, 255), (60, 215), (150, 240), (255, 30)]),
    quality=QUALITIES,
)
def test_jpeg_never_hides_one_other_digit(digits, places, size, tones, quality):
    pairs = zip(digits, places, strict=False)
    assert count(*(number(f"1,2{digit}0", at, size, *tones, quality) for digit, at in pairs)) == 2


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.integers(0, 170), PLACES, PLACES, st.integers(10, 20), QUALITIES)
def test_jpeg_never_hides_a_tick_even_a_grey_one(tick, here, there, side, quality):
    assert count(checkbox(255, here, side, quality), checkbox(tick, there, side, quality)) == 2


def test_jpeg_never_hides_a_colour_of_the_same_brightness():
    def lamp(colour):
        def paint(draw, x, y):
            draw.ellipse((x, y, x + 9, y + 9), colour)

        return through_jpeg(paint, (9, 9), 240, 60, CROP_KIND_WIDGET, (10, 10))

    assert count(lamp((220, 40, 40)), lamp((40, 132, 40))) == 2


def test_the_same_text_is_one_crop_wherever_the_blocks_of_jpeg_fall():
    assert count(*(number("1,280", (x, y)) for x in range(8, 16) for y in range(8, 16))) <= 3


def test_a_chunk_gives_the_same_bytes_whatever_the_process_detected_before(network):
    screens = [desktop(form(ticked=True)[0], at) for at in ((32, 32), (75, 41))]
    first = detect(network, screens, file_format="JPEG")
    detect(network, screens[::-1], file_format="JPEG")
    assert detect(network, screens, file_format="JPEG").SerializeToString() == first.SerializeToString()


def test_a_crop_that_two_chunks_hold_is_kept_once(network, monkeypatch):
    monkeypatch.setattr("screenmine.detection.inventory.BATCH", 8)
    chunks = [detect(network, [desktop(form(ticked=ticked)[0])]) for ticked in (False, True)]
    batches = []
    inventory = detection.distinct(iter(chunks), batches.append)
    kept = [crop for batch in batches for crop in batch.crops]
    assert inventory.batches == len(batches) > 1
    assert len(kept) == len(chunks[0].crops.crops) + 1
    for chunk, screen in zip(chunks, inventory.screens, strict=True):
        assert [kept[index] for index in screen.crops] == [
            chunk.crops.crops[i] for i in chunk.screens[0].crops
        ]


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.sets(st.tuples(st.integers(0, 29), st.integers(0, 69)), max_size=40))
def test_strips_cover_every_wanted_cell_with_its_context(cells):
    wanted = np.zeros((30, 70), bool)
    for cell in cells:
        wanted[cell] = True
    cover = np.array(list(strips.cover(wanted)))
    for row, column in cells:
        around = np.clip([[column - 1, row - 1], [column + 2, row + 2]], 0, (70, 30))
        assert ((cover[:, :2] <= around[0]) & (cover[:, 2:] >= around[1])).all(1).any()
