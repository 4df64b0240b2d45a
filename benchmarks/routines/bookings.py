"""A caretaker answers requests for rooms in Zim 0.75, in Danish with a dark theme, at 1152x864.

Each request is a page, which is picked in the index. One of three boxes on it is ticked, according to a tick
for the deposit and the number of guests.
"""

from benchmarks.operator.desktop import Desktop, Screen
from benchmarks.operator.desktop_places import Application, Place, Spot
from benchmarks.operator.desktop_session import Session
from benchmarks.operator.desktop_widgets import Widget
from benchmarks.operator.driver import Box
from benchmarks.operator.invention import Inventor
from benchmarks.operator.office import Office
from benchmarks.operator.person import Operator
from benchmarks.operator.programs import debian
from benchmarks.operator.routine import Decision, Record, Routine

ZIM = Application("Zim", "Booking", "(?i).*zim.*")
INDEX, PAGE = ZIM.part("tree table"), ZIM.part("text")
SCREENS = [Screen("Booking", ZIM, selected_row=INDEX.selected_row(0), scrolls=INDEX)]
LAYOUTS = ({"Booking": Box(0, 0, 1152, 828)}, {"Booking": Box(80, 30, 1100, 800)})
ANSWERS = ["Store sal", "Lille sal", "Afventer betaling"]
TICKS = ["Depositum betalt", "Ønsker køkken", *ANSWERS]
OCCASIONS = "Fødselsdag|Generalforsamling|Foredrag|Konfirmation|Korprøve|Reception"


def invent(new: Inventor) -> Record:
    return {
        "name": new.person(),
        "occasion": new.text(OCCASIONS),
        "day": f"{new.day(10, 150):%d.%m.%Y}",
        "guests": round(new.around(40, 6, 110)),
        "hours": new.randint(2, 9),
        "remark": f"\n{new.fake.sentence(9)}\n" if new.chance(0.35) else "",
        "deposit": new.chance(0.67),
        "kitchen": new.chance(0.5),
    }


def source(request: Record) -> str:
    deposit, kitchen = ("[*]" if request[name] else "[ ]" for name in ["deposit", "kitchen"])
    answers = "".join(f"[ ] {answer}\n" for answer in ANSWERS)
    return f"""Content-Type: text/x-zim-wiki

====== Sag {request["id"]} ======

**Lejer:** {request["name"]}
**Anledning:** {request["occasion"]}
**Dato:** {request["day"]}
**Deltagere:** {request["guests"]}
**Timer:** {request["hours"]}
{request["remark"]}
{deposit} {TICKS[0]}
{kitchen} {TICKS[1]}

===== Svar =====
{answers}"""


def box_before(caption: str) -> Place:
    """A box is a picture, which the page's text leaves out but its positions count."""

    def locate(page: Widget) -> Spot | None:
        if (start := page.text.find(caption)) < 0:
            return None
        start += TICKS.index(caption) - 1
        return Spot(page.span(start, start + 1), caption, page.box)

    return PAGE.inner(f"the box before {caption}", locate)


def select(operator: Operator, request: Record) -> None:
    title = f"Sag {request['id']}"
    operator.pick(INDEX.row(title, key=0, column=0))
    operator.find(PAGE.words(title))


def work(operator: Operator, request: Record) -> None:
    operator.read(deposit=box_before(TICKS[0]), guests=PAGE.words(str(request["guests"]), after="Deltagere"))
    with operator.decide("answer") as answer:
        operator.tick(box_before(answer))
    operator.key("Ctrl+S", target="Gem")


def answer(request: Record) -> str:
    if not request["deposit"]:
        return "Afventer betaling"
    return "Store sal" if request["guests"] > 40 else "Lille sal"


BOOKINGS = Routine(
    "bookings",
    invent,
    [
        Decision(
            "answer",
            "Depositum betalt is not ticked: Afventer betaling; else Deltagere is above 40: Store sal; "
            "else Lille sal.",
            ANSWERS,
            ["deposit", "guests"],
            answer,
        )
    ],
    start="Booking",
    to_start=lambda operator: operator.switch("Booking"),
    open=select,
    work=work,
)


def record(office: Office) -> None:
    debian("zim")
    session = Session(office, (1152, 864), locale="da_DK", theme="Adwaita-dark", font="Noto Sans 11")
    desktop = Desktop(session, SCREENS, LAYOUTS)
    for request in office.plan(BOOKINGS, office.inventor("da_DK"), cases=36, first_id=340):
        session.write(f"Booking/Sag_{request['id']}.txt", source(request))
    session.write("Booking/Forside.txt", "Content-Type: text/x-zim-wiki\n\n====== Forsamlingshuset ======\n")
    notebook = session.write("Booking/notebook.zim", "[Notebook]\nversion=0.4\nname=Booking\nhome=Forside\n")
    session.start("zim", "--standalone", notebook.parent, GTK_THEME="Adwaita:dark")
    desktop.work("Zim 0.75")
