"""Recordings that nothing but an analyst's word can put right, each in another way."""

from screenmine.review import Miner, Session
from screenmine.v1.corrections_pb2 import Corrections
from screenmine.v1.routine_pb2 import Methods
from screenmine.v1.screen_pb2 import Reading
from tests import depot
from tests.office import Desk, Sheet, outcome_sheet, parcel_sheet

CASES = 24


def _cases(cases=CASES):
    desk = Desk(scale=0.6)
    desk.log.name = "depot.csv"
    for _ in range(cases):
        yield desk, desk.parcel(), desk.random.random() < 0.5


def _ship_or_hold(desk, parcel, held, sheet):
    way = "Hold" if held else "Ship"
    desk.do("parcel", sheet, way)
    desk.do(way, outcome_sheet(f"{way} the parcel", parcel), "Save")


def plain(cases=CASES):
    """A parcel is held if its status is Blocked, which its lane tells just as well."""
    for desk, parcel, held in _cases(cases):
        desk.pick(parcel)
        sheet = parcel_sheet(parcel).pair("Status", "Blocked" if held else "Cleared", 176)
        _ship_or_hold(desk, parcel, held, sheet.pair("Lane", "Customs" if held else "Express", 204))
    return desk


def cases():
    """The gate says what to do with the next parcel, but names the last one, and so is put with that."""
    last = None
    for desk, parcel, held in _cases():
        if last:
            gate = Sheet("Gate").pair("Last parcel", last["id"], 120).pair("From", last["sender"], 148)
            gate.pair("Bound for", last["town"], 176).pair("Signal", "Stop" if held else "Proceed", 220)
            desk.do("gate", gate.button("Next", 40, 280), "Next")
        desk.pick(last := parcel)
        _ship_or_hold(desk, parcel, held, parcel_sheet(parcel))
    return desk


def screens():
    """A blocked parcel is followed by another form, which only its number tells from the usual one."""
    for desk, parcel, held in _cases():
        desk.pick(parcel)
        sheet = parcel_sheet(parcel, ["Continue"]).pair("Status", "Blocked" if held else "Cleared", 176)
        desk.do("parcel", sheet, "Continue")
        desk.do("form", outcome_sheet("Papers", parcel).text(f"Form {60 if held else 30}", 40, 300), "Save")
    return desk


STAMPS = (30, 170, 600, 215)
"""The region, in screenshot pixels, that the stamp of `driver` stands in."""


def driver():
    """A parcel is held if it has a stamp, which stands anywhere on its line. Other icons come and go."""
    for desk, parcel, held in _cases():
        desk.pick(parcel)
        sheet = parcel_sheet(parcel)
        for y in [320] * held + [480 + 40 * line for line in range(desk.random.randrange(8))]:
            sheet.icon(desk.random.randrange(80, 950), y)
        _ship_or_hold(desk, parcel, held, sheet)
    return desk


def miner(desk):
    reading = Reading(screens=desk.screens.values())
    return Miner(desk.log, reading, Methods(), lambda name: depot.png(depot.draw(desk.screens[name])))


def session(mining, folder):
    return Session(mining, folder / "corrections.yaml", Corrections(), write=lambda: None)


def rules(reviewed):
    return {rule.branch: rule.text for one in reviewed.now.learnt.decisions for rule in one.rules}
