"""A make-believe application for claims, which a scripted clerk and the robot can both work."""

from functools import cache

from tests.office import Desk, Sheet, mine

LIMIT = 500
LEDGERS = {"Hotel": "Travel ledger", "Paper": "Office ledger"}


def due(claim):
    """What the clerk makes of a claim."""
    if claim["amount"] > LIMIT:
        return {"verdict": "Reject"}
    entries = {"Reference": f"PAY-{claim['id']}", "Ledger": LEDGERS[claim["kind"]], "Audited": True}
    return {"verdict": "Approve", **entries}


class Claims:
    """`done` holds what was saved, by number."""

    def __init__(self, desk, count):
        amounts = [(120, 440), (90, 440), (570, 990)]
        self.waiting = [
            desk.parcel()
            | {"amount": desk.random.randint(*amounts[n % 3]), "kind": desk.random.choice([*LEDGERS])}
            for n in range(count)
        ]
        self.desk, self.done, self.dialog, self.scroll = desk, {}, False, 0
        self.open, self.entries, self.focus = None, {}, ""

    def sheet(self):
        if not self.open:
            rows = [[each["id"], each["sender"], each["town"]] for each in self.waiting[:8]]
            sheet = Sheet("Open claims").button("Refresh", 700, 60)
            return sheet.table(["Number", "Claimant", "Town"], rows, 130)
        claim, entries = self.open, self.entries
        sheet = Sheet("Review the claim")
        shown = {"Receipt": claim["id"], "Claimed by": claim["sender"], "Kind": claim["kind"]}
        for line, (caption, value) in enumerate({**shown, "Amount": f"{claim['amount']}.00"}.items()):
            sheet.pair(caption, value, 120 + 30 * line)
        for y, caption, kind in (
            (500, "Reference", "text_input"),
            (540, "Remark", "text_input"),
            (580, "Ledger", "dropdown"),
        ):
            sheet.text(caption, 40, y).add(
                kind, (210, y - 6, 410, y + 18), entries.get(caption, ""), name=f"in {caption}"
            )
        sheet.add("checkbox", (500, 499, 514, 513), checked=entries.get("Audited", False), name="in Audited")
        sheet.text("Audited", 522, 500).button("Approve", 700, 700).button("Reject", 850, 700)
        if self.focus == "Ledger":
            for line, name in enumerate(["Cash ledger", *LEDGERS.values()]):
                sheet.text(name, 216, 608 + 22 * line)
        if self.dialog:
            return sheet.dialog("Session", "You will be signed out soon.", "Stay", "Sign out")
        return sheet.scrolled(self.scroll) if self.scroll else sheet

    def click(self, name):
        if not self.open:
            self.open = next((each for each in self.waiting if name in each.values()), None)
        elif name in ("Approve", "Reject"):
            self.done[self.open["id"]] = {"verdict": name, **self.entries}
            self.waiting.remove(self.open)
            self.leave()
        elif name.endswith(" ledger"):
            self.entries["Ledger"], self.focus = name, ""
        elif name == "in Audited":
            self.entries["Audited"] = not self.entries.get("Audited")
        elif name.startswith("in "):
            self.focus = name.removeprefix("in ")

    def type(self, text):
        self.entries[self.focus] = text

    def leave(self):
        self.open, self.entries, self.focus = None, {}, ""


def record(cases=30, with_text=True, remark=lambda number: "See me" * (number % 5 == 0)):
    """The clerk opens a wrong row now and then, and fills the form in either order."""
    desk = Desk()
    claims = Claims(desk, cases + 8)

    def click(name):
        desk.do("", claims.sheet(), name)
        claims.click(name)

    def enter(field, text):
        click(f"in {field}")
        desk.do("", claims.sheet(), kind="keystroke", text=text * with_text)
        claims.type(text)

    for number in range(cases):
        claim = claims.waiting[0]
        if number % 10 == 4:
            click(claims.waiting[2]["id"])
            desk.do("", claims.sheet(), kind="keystroke", text="Alt+Left")
            claims.leave()
        click(claim["id"])
        wanted = due(claim)
        if remark(number):
            enter("Remark", remark(number))
        if wanted["verdict"] == "Approve":
            if number % 4:
                click("in Audited")
            enter("Reference", wanted["Reference"])
            click("in Ledger")
            click(wanted["Ledger"])
            if not number % 4:
                click("in Audited")
        click(wanted["verdict"])
    return desk


@cache
def mined():
    return mine(record())
