"""A recording of the make-believe office with pixels, mined and rendered as a result."""

import io
from dataclasses import dataclass
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from screenmine import decisions, features, report
from screenmine.layout.elements import LINES, SWITCHES, elements_of
from screenmine.v1.corrections_pb2 import Corrections
from screenmine.v1.report_pb2 import ReportOptions
from screenmine.v1.screen_pb2 import Reading
from tests.office import Desk, Sheet, outcome_sheet

HOSTILE = '=1+1 <script>"it\'s"</script>'
"""The status of a parcel that is seized."""
TYPED, PASSWORD = "Left at the gate", "hunter-22"


def record(cases=48, seed=0, slips=()):
    """A parcel is seized by its status, or else insured above 5,000. Some are then audited, by chance."""
    desk = Desk(seed=seed, scale=0.6, operator="Odile Marsh")
    for number in range(cases):
        parcel = desk.parcel()
        status = [HOSTILE, "Cleared", "Pending", "Cleared"][number % 4]
        value = round(desk.random.uniform(*desk.random.choice([(900, 4800), (5300, 9000)])), 2)
        way = "Seize" if status == HOSTILE else "Insure" if value > 5000 else "Dispatch"
        way = {"Insure": "Dispatch", "Dispatch": "Insure"}.get(way, way) if number in slips else way

        desk.pick(parcel)
        sheet = Sheet("Parcel details").pair("Sender", parcel["sender"], 120).pair("Status", status, 160)
        sheet.pair("Value", f"{value:,.2f}", 200).pair("Contact", "desk@depot.example", 240)
        sheet.switch("Fragile", desk.random.random() < 0.5, 290)
        desk.do("parcel", sheet.button("Continue", 700, 60), "Continue")
        form = outcome_sheet(way, parcel)
        desk.do(way, form, kind="keystroke", text=PASSWORD)
        desk.do(way, form, kind="keystroke", text=TYPED)
        desk.do(way, outcome_sheet(way, parcel).text(TYPED, 220, 170), "Save")
        receipt = Sheet("Receipt").pair("Reference", parcel["id"], 120).button("Close", 40, 200)
        desk.do("receipt", receipt, "Close")
        if desk.random.random() < 0.4:
            desk.do(
                "audit",
                Sheet("Audit trail").pair("Checked by", desk.person(), 120).button("Back", 40, 200),
                "Back",
            )
    return desk


@cache
def _lettering(text):
    font = ImageFont.load_default(24)
    left, top, right, bottom = font.getbbox(text)
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font)
    return mask


def draw(screen):
    image = Image.new("RGB", (screen.width, screen.height), "white")
    pen = ImageDraw.Draw(image)
    for element in elements_of(screen):
        left, top, right, bottom = element.box
        if element.type not in LINES:
            pen.rectangle((left, top, right - 1, bottom - 1), "black" if element.checked else None, "grey")
            left, top, right, bottom = left + 8, top + 4, right - 24, bottom - 4
        if element.text and element.type not in SWITCHES:
            image.paste("black", (left, top), _lettering(element.text).resize((right - left, bottom - top)))
    return image


def png(image):
    data = io.BytesIO()
    image.save(data, "PNG", compress_level=0)
    return data.getvalue()


@dataclass
class Mined:
    desk: Desk
    corrections: Corrections

    def __post_init__(self):
        self.discovery = found = self.desk.discover(self.corrections)
        self.extended = {
            each.id: features.extract(each.id, found, self.desk.log, self.desk.screens).table
            for each in found.process.activities
            if not each.aside
        }
        self.tables = [
            features.tabulate(one.id, found, self.extended) for one in found.process.decision_points
        ]
        self.decisions = [
            decisions.fit(table, corrections=self.corrections.decisions.get(table.decision))
            for table in self.tables
        ]

    def render(self, screenshot=None, **options):
        screens = self.desk.screens
        return report.render(
            self.desk.log,
            Reading(screens=screens.values(), models={"ocr": "reader 1"}),
            self.discovery,
            self.extended,
            self.tables,
            self.decisions,
            screenshot or (lambda name: png(draw(screens[name]))),
            self.corrections,
            ReportOptions(**options),
        )


def mine(desk, **corrections):
    return Mined(desk, Corrections(**corrections))


def save(files, folder):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder
