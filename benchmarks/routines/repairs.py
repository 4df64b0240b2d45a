"""A property manager hands out reported faults in Osmo 0.4, in Swedish, at 1400x860.

A task is opened from the list. Who is to mend it is chosen as its category, from its priority and from
whether it has a due date.
"""

from xml.etree.ElementTree import Element, SubElement, tostring

from benchmarks.operator.desktop import Desktop, Screen, wait_screen
from benchmarks.operator.desktop_places import Application, Place, Spot
from benchmarks.operator.desktop_session import Session
from benchmarks.operator.desktop_widgets import Widget
from benchmarks.operator.driver import Box
from benchmarks.operator.invention import Inventor
from benchmarks.operator.office import Office
from benchmarks.operator.person import Operator
from benchmarks.operator.programs import debian
from benchmarks.operator.routine import Decision, Record, Routine

OSMO = Application("Osmo", "^Osmo", "(?i)osmo")
TASKS = OSMO.part("table")
EDITOR = Application("Osmo", "^Redigera uppgift", "(?i)osmo")
SCREENS = [
    Screen("Redigera uppgift", EDITOR),
    Screen("Uppgifter", OSMO, selected_row=TASKS.selected_row(0), scrolls=TASKS),
]
DUE, PRIORITY, SUMMARY = 2, 3, 5  # columns
SETTINGS = """<osmo_config><general><latest_tab>1</latest_tab></general><tasks><pane_pos>820</pane_pos>
<visible_priority_column>1</visible_priority_column><visible_category_column>1</visible_category_column>
</tasks></osmo_config>"""
LAYOUTS = ({"^Osmo": Box(0, 0, 1400, 824)}, {"^Osmo": Box(120, 24, 1320, 800)})
CREWS = ["Jour", "Entreprenör", "Vaktmästare"]
FAULTS = "Droppande kran|Trasigt lås|Kallt element|Stopp i avlopp|Fel på fläkt|Sprucken ruta|Släckt lampa"
HIGH = 2  # of the priorities 0, 1 and 2


def invent(new: Inventor) -> Record:
    return {
        "summary": f"{new.text(FAULTS)}, lgh {new.text('1#0%')}",
        "description": f"Anmält av {new.person()}, {new.text('tel. 070-### ## ##|{{street_address}}')}",
        "priority": new.randint(0, HIGH),
        "due_date": new.day(4, 60).toordinal() if new.chance(0.5) else 0,
    }


def crew(task: Record) -> str:
    return "Jour" if task["priority"] == HIGH else "Entreprenör" if task["due_date"] else "Vaktmästare"


def cell(task: Record, column: int) -> Place:
    return TASKS.row(task["summary"], key=SUMMARY, column=column)


def open_task(operator: Operator, task: Record) -> None:
    operator.watch(priority=cell(task, PRIORITY), due=cell(task, DUE))
    operator.pick(cell(task, SUMMARY), double=True)
    wait_screen(operator, "Redigera uppgift")


def work(operator: Operator, task: Record) -> None:
    # The parts are made anew, since those of a closed dialog linger.
    category = EDITOR.part("combo box", "Ny", words="Kategori")
    operator.watch(priority=EDITOR.part("combo box", "Låg|Mellan|Hög"), due=EDITOR.part("text", skip=2))
    with operator.decide("crew") as name:
        operator.click(category, "choose")
        entry = category.inner(name, lambda box: Spot(next(box.search("menu item", name)).box))
        operator.click(entry, "choose", target="Kategori", value=name)
    close(operator, "OK")


def close(operator: Operator, button: str) -> None:
    operator.press(EDITOR.part("push button", button))
    wait_screen(operator, "Uppgifter")


def summary_heading(table: Widget) -> Spot:
    top = table.box.top
    return Spot(table.cell(0, SUMMARY).box._replace(top=top, bottom=top + 20))


REPAIRS = Routine(
    "repairs",
    invent,
    [
        Decision(
            "crew",
            "Prioritet is Hög: Jour; else there is a due date: Entreprenör; else Vaktmästare.",
            CREWS,
            ["priority", "due"],
            crew,
        )
    ],
    start="Uppgifter",
    to_start=lambda operator: close(operator, "Cancel"),
    open=open_task,
    work=work,
)


def record(office: Office) -> None:
    debian("osmo")
    session = Session(office, (1400, 860), locale="sv_SE")
    desktop = Desktop(session, SCREENS, LAYOUTS)
    tasks = office.plan(REPAIRS, office.inventor("sv_SE"), cases=36, first_id=2701)
    for task in tasks:
        task["summary"] = f"{task['id']} {task['summary']}"
    session.write(".config/osmo/config.xml", SETTINGS)
    session.write(".local/share/osmo/tasks_entries.xml", _entries(tasks))
    session.start("osmo")
    desktop.arrange()
    desktop.prepare(TASKS.inner("the heading Summering", summary_heading))
    desktop.work("Osmo 0.4")


def _entries(tasks: list[Record]) -> str:
    file = Element("osmo_tasks", version="000404")
    categories, entries = SubElement(file, "category_entries"), SubElement(file, "tasks_entries")
    for name in ["Ny", *CREWS]:
        SubElement(categories, "name", calendar="1", tasks="1").text = name
    for task in tasks:
        entry = SubElement(entries, "entry")
        for name, value in (task | {"category": "Ny"}).items():
            SubElement(entry, name).text = str(value)
    return tostring(file, encoding="unicode", xml_declaration=True)
