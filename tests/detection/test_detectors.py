import numpy as np
import pytest
from PIL import Image, ImageOps

from screenmine import detection
from tests.detection.drawing import boxes, desktop, detect, form, misses


@pytest.mark.parametrize("detector", detection.DETECTORS)
def test_every_line_and_control_in_a_window_is_boxed(network, detector):
    window, lines, controls = form(ticked=True)
    found = boxes(detect(network, [desktop(window)], detector).screens[0]) - 32
    assert misses(controls, found, 2) == []
    assert misses(lines, found, 3) == []


def test_the_model_boxes_nothing_else(network):
    window, lines, controls = form()
    assert len(boxes(detect(network, [desktop(window)]).screens[0])) == len(lines) + len(controls)


def test_an_input_as_wide_as_the_screen_is_one_box(network):
    window, _, controls = form(["Ada Byron"], input_width=1500)
    assert misses(controls, boxes(detect(network, [window]).screens[0]), 2) == []


def test_a_dark_theme_gives_the_same_boxes(network):
    screen = desktop(form()[0])
    light, dark = detect(network, [screen, ImageOps.invert(screen)]).screens
    assert misses(boxes(light), boxes(dark), 1) == []


def test_a_window_at_twice_the_scale_is_found_on_the_second_of_two_monitors(network):
    window, lines, controls = form()
    doubled = window.resize((2 * window.width, 2 * window.height), Image.Resampling.BICUBIC)
    found = boxes(detect(network, [desktop(doubled, (4000, 1200), (5760, 2160))]).screens[0])
    assert misses(2 * np.vstack([lines, controls]), found - (4000, 1200, 4000, 1200), 6) == []


@pytest.mark.parametrize("detector", detection.DETECTORS)
@pytest.mark.parametrize("size", [(1, 1), (3, 200), (333, 17), (203, 197)])
def test_noise_of_any_size_gives_boxes_within_the_image(network, detector, size):
    noise = np.random.default_rng(0).integers(1, 256, (2, size[1], size[0], 3), np.uint8)
    for screen in detect(network, map(Image.fromarray, noise), detector).screens:
        found = boxes(screen)
        assert not screen.problem
        assert ((found[:, :2] >= 0) & (found[:, :2] < found[:, 2:]) & (found[:, 2:] <= size)).all()


def test_a_dense_display_is_shown_to_the_network_at_half_its_size_until_small_text_comes(network):
    window, lines, _ = form()
    doubled = window.resize((2 * window.width, 2 * window.height), Image.Resampling.BICUBIC)
    dense = [desktop(each, size=(1400, 1400)) for each in (doubled, ImageOps.invert(doubled))]
    start = network.pixels
    detect(network, dense[:1])
    first = network.pixels - start
    screens = detect(network, dense).screens
    assert network.pixels - start - 2 * first < first / 3
    assert misses(2 * lines, boxes(screens[1]) - 32, 6) == []
    screens = detect(network, [dense[0], desktop(window, size=(1400, 1400))]).screens
    assert misses(lines, boxes(screens[1]) - 32, 3) == []


@pytest.mark.parametrize("detector", ["edges", "regions"])
def test_the_papers_detectors_box_a_photograph_whole(detector):
    noise = np.random.default_rng(0).integers(0, 200, (9, 14, 3), np.uint8)
    screen = Image.new("RGB", (320, 240), "white")
    screen.paste(Image.fromarray(noise).resize((140, 90), Image.Resampling.BICUBIC), (40, 40))
    found = boxes(detect(None, [screen], detector).screens[0])
    assert len(found) == 1
    assert misses(np.array([[40, 40, 180, 130]]), found, 2) == []
