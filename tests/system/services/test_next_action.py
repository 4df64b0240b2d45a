import io
from datetime import UTC, datetime

import pytest
from PIL import Image, ImageDraw, ImageFont

import screenmine
from screenmine.client import Client
from screenmine.v1 import routine_service_pb2 as routines
from screenmine.v1.robot_pb2 import RobotState
from screenmine.v1.token_service_pb2 import SCOPE_PREDICT
from tests import claims
from tests.office import Desk
from tests.system.services.waiting import metrics


@pytest.fixture(scope="module")
def machine(machines):
    machine = machines()
    machine.up()
    return machine


def picture(sheet):
    image = Image.new("RGB", (1000, 760), "white")
    pen = ImageDraw.Draw(image)
    for part in sheet.parts:
        left, top, _, bottom = part["box"]
        if part["kind"] in ("text", "link"):
            pen.text(
                (left, top - 3),
                part["text"],
                "black",
                ImageFont.load_default(24 if bottom - top > 16 else 15),
            )
        else:
            pen.rectangle(part["box"], "#eee" if part["kind"] == "button" else "white", "#555")
            pen.text((left + 36, top + 6), part["text"], "black", ImageFont.load_default(15))
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def test_a_robot_sends_each_screenshot_once_and_is_told_what_python_tells(machine, client, tenant):
    routine, application, now = claims.mined().routine, claims.Claims(Desk(seed=5), 6), datetime.now(UTC)
    application.waiting[0]["amount"] = 900
    client.call(routines.ImportRoutineRequest(name="routines/claims", routine=routine))
    state, done = RobotState(), []
    with Client(machine.address("gateway"), machine.token(tenant, SCOPE_PREDICT)) as robot:
        for click in application.waiting[0]["id"], "Reject", "":
            screenshot = picture(application.sheet())
            move = robot.call(
                routines.NextActionRequest(
                    name="routines/claims", state=state, screenshot=screenshot, time=now
                )
            )
            assert move == screenmine.next_action(routine, state, screenshot, now)
            done.append(move.action.text or move.stop.text or move.done)
            application.click(click)
            state = move.state
    assert done == ["Pick the record's row", "Press 'Reject'", True]
    counts = {name: count for name, count in metrics(machine, "gateway").items() if "moves_total" in name}
    assert {name.split('"')[1]: count for name, count in counts.items()} == {"action": 2, "done": 1}
