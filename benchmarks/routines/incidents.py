"""A support lead ranks new tickets in Fossil 2.21, in English, at 1366x768.

A ticket is opened from a report, read and edited. Its priority is chosen from its severity and its type.
"""

from benchmarks.operator.database import opened
from benchmarks.operator.invention import Inventor
from benchmarks.operator.office import Office
from benchmarks.operator.person import Operator
from benchmarks.operator.programs import debian, run
from benchmarks.operator.routine import Decision, Record, Routine
from benchmarks.operator.web import Browser

SCREENS = {"Login": "/login", "Edit Ticket": "/tktedit", "View Ticket": "/tktview", "Unranked tickets": "/"}
STAFF, PASSWORD = ["mokafor", "jhale"], "invented-data"
FIELDS = {
    "type": "Incident|Incident|Code_Defect|Documentation|Feature_Request",
    "severity": "Critical|Severe|Important|Important|Minor|Cosmetic",
    "foundin": "3.#|4.#.#|",
    "icomment": "{{paragraph}}|{{text}}",
}
TITLES = (
    "Rota export stops at row %##|Wrong total on payslip %####|Slow search in {{city}}|Label %# is cut off"
)
REPORT = """SELECT substr(tkt_uuid, 1, 10) AS '#', datetime(tkt_mtime) AS 'Received', type AS 'Type',
title AS 'Title' FROM ticket WHERE coalesce(priority, '') = '' ORDER BY tkt_id"""
MENU = "Tickets /rptview?rn=1 * {}\nTimeline /timeline * {}\nWiki /wiki * {}\nLogout /logout L {}"


def invent(new: Inventor) -> Record:
    texts = {name: new.text(pattern) for name, pattern in FIELDS.items()}
    return texts | {"title": f"{new.text(TITLES)} ({new.person()})"}


def priority(ticket: Record) -> str:
    if ticket["severity"] in ("Critical", "Severe"):
        return "High"
    return "Medium" if ticket["type"] == "Incident" else "Low"


def open_ticket(operator: Operator, ticket: Record) -> None:
    row = f".report tr:has(a[href$='{ticket['hash']}'])"
    operator.watch(type=f"{row} td:nth-child(3)")
    operator.pick(f"{row} a")


def work(operator: Operator, ticket: Record) -> None:
    drivers = {name: f"#{name} | td.tktDspValue >> {ticket[name]}" for name in ["severity", "type"]}
    operator.read(**drivers)
    operator.press(".sml-edit")
    with operator.decide("priority", at="#priority") as level:
        operator.choose("#priority", level)
    if not operator.driver.find("[name=submit]"):  # it is offered only after a preview
        operator.press("[name=preview]")
    operator.press("[name=submit]")


INCIDENTS = Routine(
    "incidents",
    invent,
    [
        Decision(
            "priority",
            "Severity is Critical or Severe: High; else Type is Incident: Medium; else Low.",
            ["High", "Medium", "Low"],
            ["severity", "type"],
            priority,
        )
    ],
    start="Unranked tickets",
    to_start=lambda operator: operator.press(".mainmenu a >> Tickets"),
    open=open_ticket,
    work=work,
)


def login(operator: Operator, person: int) -> None:
    operator.enter("#u", STAFF[person])
    operator.enter("#p", PASSWORD, secret=True)
    operator.key("Enter")


def record(office: Office) -> None:
    debian("fossil")
    repository = office.scratch / "support.fossil"
    environment = {"FOSSIL_HOME": str(office.scratch), "USER": "desk"}

    def fossil(*words: object) -> str:
        return run("fossil", *words, cwd=office.scratch, stdin=None, **environment)

    fossil("init", repository, "--project-name", "Harbourline Support")
    for name in STAFF:
        fossil("user", "new", name, name, PASSWORD, "-R", repository)
        fossil("user", "capabilities", name, "hjnorwc", "-R", repository)
    for ticket in office.plan(INCIDENTS, office.inventor("en_GB"), cases=36):
        fields = [word for name in ["title", *FIELDS] for word in (name, ticket[name])]
        ticket["hash"] = fossil("ticket", "add", *fields, "status", "Open", "-R", repository).split()[-1][:10]
    with opened(repository) as database:
        database.execute("UPDATE reportfmt SET title = 'Unranked tickets', cols = '', sqlcode = ?", [REPORT])
        settings = {"mainmenu": MENU, "index-page": "/rptview?rn=1", "backoffice-disable": "1"}
        database.executemany("REPLACE INTO config (name, value) VALUES (?, ?)", settings.items())
    server = ["fossil", "server", repository, "--localhost", "--nojail", "--port", office.port]
    office.start(*server, port=office.port, cwd=office.scratch, **environment)
    Browser(office, f"{office.url}/login", SCREENS, size=(1366, 768), locale="en_GB", zoom=-1).work(
        "Fossil 2.21", login
    )
