import io
import pickle
from datetime import datetime

import numpy as np
import pytest
from PIL import Image, ImageDraw

from benchmarks.log_samples import framed, step, web_archive, zipped
from screenmine.errors import InputError
from screenmine.v1 import log_pb2

SCREEN = "0,0,320,200"


def screen(background="white"):
    image = Image.new("RGB", (320, 200), background)
    draw = ImageDraw.Draw(image)
    draw.rectangle((60, 60, 140, 90), fill="#2060c0")
    draw.ellipse((200, 60, 220, 80), fill="#00ff00")
    draw.rectangle((200, 120, 280, 150), fill="#00ff00")
    return image


def pixels(data):
    return np.asarray(Image.open(io.BytesIO(data)), int)


def cleaned(read, image, point):
    archive = web_archive(step("8:33:14 PM", "Mouse Left Click", point, SCREEN, "s.JPEG"), {"s.JPEG": image})
    return pickle.loads(pickle.dumps(read(archive, "a.mht").screenshots["s.JPEG"])).read()


def test_the_zip_is_read_with_the_date_from_its_name(read):
    steps = step(
        "11:59:58 PM", "Mouse Left Double Click", "150,151", SCREEN, "s.JPEG", 'on "Save (button)" in "Büro"'
    ) + step("12:00:03 AM", "Keyboard Input", "0,0", SCREEN, "")
    archive = web_archive(steps, {"s.JPEG": framed(screen(), None)})
    click, typing = read(zipped({"Recording_20240328_0002.mht": archive}), "steps.zip").log.events
    assert (click.type, click.x, click.y) == (log_pb2.EVENT_TYPE_DOUBLE_CLICK, 150, 151)
    assert (click.app, click.window, click.target) == ("Orders", "Büro", "Save (button)")
    assert click.time.ToDatetime() == datetime(2024, 3, 27, 23, 59, 58)
    assert typing.time.ToDatetime() == datetime(2024, 3, 28, 0, 0, 3)
    assert (typing.HasField("x"), typing.screenshot) == (False, "")


@pytest.mark.parametrize(
    ("action", "point", "expected"),
    [
        ("Clic con botón primario del mouse", "5,5", log_pb2.EVENT_TYPE_LEFT_CLICK),
        ("Clic con botón secundario del mouse", "5,5", log_pb2.EVENT_TYPE_RIGHT_CLICK),
        ("Entrada de teclado", "0,0", log_pb2.EVENT_TYPE_KEYSTROKE),
        ("鼠标左键单击", "5,5", log_pb2.EVENT_TYPE_LEFT_CLICK),
        ("键盘输入", "0,0", log_pb2.EVENT_TYPE_KEYSTROKE),
    ],
)
def test_actions_are_read_in_any_language(read, action, point, expected):
    assert (
        read(web_archive(step("20:33:14", action, point, SCREEN, ""), {}), "a.mht").log.events[0].type
        == expected
    )


def test_a_position_is_given_on_the_screenshot(read):
    steps = step("20:33:14", "Mouse Left Click", "-120,100", "-320,0,640,400", "s.JPEG")
    (event,) = read(web_archive(steps, {"s.JPEG": framed(screen(), None)}), "a.mht").log.events
    assert (event.x, event.y) == (100, 50)


@pytest.mark.parametrize("background", ["white", "#202020"])
@pytest.mark.parametrize("width", [2, 3, 5])
@pytest.mark.parametrize("box", [(50, 51, 150, 100), (0, 0, 319, 199)])
def test_the_green_frame_goes_and_green_controls_stay(read, background, width, box):
    result = cleaned(read, framed(screen(background), box, width), "100,75")
    # The frame differs by more than 200 levels; what may stay is JPEG's ringing beside it.
    assert np.abs(pixels(result) - pixels(framed(screen(background), None))).max() < 80


def test_a_click_on_a_green_button_without_a_frame_changes_nothing(read):
    image = framed(screen(), None)
    assert cleaned(read, image, "240,135") == image


def test_an_image_bomb_is_refused_before_it_is_decoded(read):
    bomb = io.BytesIO()
    Image.new("1", (8000, 8000)).save(bomb, "PNG")
    with pytest.raises(InputError, match="more than 40,000,000 pixels"):
        cleaned(read, bomb.getvalue(), "1,1")
