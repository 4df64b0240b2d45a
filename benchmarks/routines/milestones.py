"""A site manager reviews the week's tasks in Planner 0.14, in French with a dark theme, at 1280x800.

A task's properties are opened from the list. Its priority is typed, from its progress and its amount of work.
"""

from datetime import date
from xml.etree.ElementTree import Element, SubElement, tostring

from benchmarks.operator.desktop import Desktop, Screen, wait_screen
from benchmarks.operator.desktop_places import Application, Place
from benchmarks.operator.desktop_session import Session
from benchmarks.operator.driver import Box, Found
from benchmarks.operator.invention import Inventor
from benchmarks.operator.office import Office
from benchmarks.operator.person import Operator
from benchmarks.operator.programs import debian
from benchmarks.operator.routine import Decision, Record, Routine

PLANNER = Application("Planner", "Planner$", "(?i)planner")
TASKS = PLANNER.part("tree table")
DIALOG = Application("Planner", "propriétés de la tâche$", "(?i)planner")
SCREENS = [
    Screen("Propriétés de la tâche", DIALOG),
    Screen("Gantt", PLANNER, selected_row=TASKS.selected_row(0), scrolls=TASKS),
]
LAYOUTS = ({"Planner$": Box(0, 0, 1280, 764)}, {"Planner$": Box(50, 14, 1250, 752)})
TRADES = "Peinture|Câblage|Plomberie|Carrelage|Cloisons|Menuiserie|Isolation|Faux plafond"
DAY = 8 * 3600  # seconds of work


def invent(new: Inventor) -> Record:
    return {
        "name": f"{new.text(TRADES)} {new.text('lot %##|salle %##?')}",
        "days": round(new.around(10, 1, 24)),
        "complete": 5 * round(new.around(50, 0, 95) / 5),
        "foreman": new.person(),
        "units": new.choice([50, 100, 200, 300]),  # percent of one worker
    }


def priority(task: Record) -> str:
    return "100" if task["complete"] > 50 else "900" if task["days"] > 10 else "500"


def row(task: Record) -> Place:
    return TASKS.row(task["name"], key=1, column=1)


def work(operator: Operator, task: Record) -> None:
    # The parts are made anew, since those of a closed dialog linger. They are listed from the bottom up.
    amount, name = DIALOG.part("text", skip=1), DIALOG.part("text", skip=2)
    field, complete = DIALOG.part("spin button"), DIALOG.part("spin button", skip=1)
    operator.key("Ctrl+Shift+E", target="Modifier la tâche")
    operator.watch(complete=complete, work=amount)
    wait_screen(operator, "Propriétés de la tâche")
    operator.find(name.words(task["name"]))
    with operator.decide("priority") as number:
        box = operator.find(field).box
        operator.enter(Found(box._replace(right=box.left + 140), "Priorité"), number, replace=True)
    operator.key("Tab")
    operator.press(DIALOG.part("push button", "Fermer"))
    wait_screen(operator, "Gantt")


REVIEW = Routine(
    "review",
    invent,
    [
        Decision(
            "priority",
            "More than 50% are complete: 100; else Travail is above 10 days: 900; else 500.",
            ["100", "900", "500"],
            ["complete", "work"],
            priority,
        )
    ],
    start="Gantt",
    to_start=lambda operator: operator.switch("Planner"),
    open=lambda operator, task: operator.pick(row(task)),
    work=work,
)


def record(office: Office) -> None:
    debian("planner")
    session = Session(office, (1280, 800), locale="fr_FR", theme="Adwaita-dark")
    desktop = Desktop(session, SCREENS, LAYOUTS)
    tasks = office.plan(REVIEW, office.inventor("fr_FR"), cases=36)
    session.start("planner", session.write("chantier.planner", _project(tasks)), GTK_THEME="Adwaita:dark")
    desktop.work("Planner 0.14")


def _project(tasks: list[Record]) -> str:
    start = f"{date.today():%Y%m%d}T000000Z"
    project = Element("project", {"project-start": start, "mrproject-version": "2"}, name="Chantier Bellevue")
    listed, people, allocations = (SubElement(project, tag) for tag in ["tasks", "resources", "allocations"])
    for task in tasks:
        number = str(task["id"])
        blanks = dict.fromkeys(["short-name", "email", "note"], "")
        SubElement(people, "resource", blanks, id=number, name=task["foreman"], type="1", units="0")
        allocation = {"task-id": number, "resource-id": number, "units": str(task["units"])}
        SubElement(allocations, "allocation", allocation)
        details = {"id": task["id"], "name": task["name"], "note": "", "work": task["days"] * DAY}
        details |= {"start": start, "end": start, "percent-complete": task["complete"], "priority": 0}
        SubElement(listed, "task", {name: str(value) for name, value in details.items()})
    return tostring(project, encoding="unicode", xml_declaration=True)
