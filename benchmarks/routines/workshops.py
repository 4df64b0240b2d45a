"""A clerk at a civic centre tends the workshops' pages in Lektor 3.3, in Catalan, at 1440x1000.

A page is opened from the side bar. If too few have enrolled and it has no subsidy, it is deleted. Otherwise
it is ticked as confirmed and saved, which shows its preview.
"""

from benchmarks.operator.invention import Inventor
from benchmarks.operator.office import Office
from benchmarks.operator.person import Operator
from benchmarks.operator.programs import pypi
from benchmarks.operator.routine import Decision, Record, Routine
from benchmarks.operator.web import Browser

SCREENS = {
    "Esborrar pàgina": "/admin/delete",
    "Previsualitzar taller": r"/admin/preview\?path=(%2F|/)t\d",
    "Previsualitzar portada": "/admin/preview",
    "Editar taller": r"/admin/edit\?path=(%2F|/)t\d",
    "Tallers": "/",
}
SUBJECTS = "Ioga|Ceràmica|Guitarra|Fotografia|Cuina|Teatre|Costura|Escacs|Dibuix|Anglès"
MODEL = """[model]
name = Taller
label = {{ this.title }}
[children]
enabled = no
[attachments]
enabled = no
"""
FIELDS = {  # label, type, width
    "title": ("Títol", "string", "1/2"),
    "teacher": ("Docent", "string", "1/2"),
    "price": ("Preu", "integer", "1/4"),
    "places": ("Places", "integer", "1/4"),
    "enrolled": ("Inscrits", "integer", "1/4"),
    "subsidised": ("Subvencionat", "boolean", "1/4"),
    "confirmed": ("Confirmat", "boolean", "1/4"),
}
FILES = {
    "centre.lektorproject": "[project]\nname = Centre Cívic",
    "content/contents.lr": "_model: index\n---\ntitle: Tallers",
    "models/index.ini": "[model]\nlabel = Tallers\n[children]\nmodel = workshop\norder_by = _id\n"
    "[fields.title]\nlabel = Títol\ntype = string",
    "templates/index.html": "<h1>{{ this.title }}</h1>",
    "templates/workshop.html": "<body style='font-family: sans-serif'><h1>{{ this.title }}</h1>"
    "<p>A càrrec de {{ this.teacher }}. Preu: {{ this.price }} €.<p>El taller està confirmat.",
}


def invent(new: Inventor) -> Record:
    return {
        "title": f"{new.text(SUBJECTS)} {new.text('grup %#|grup %?')}",
        "teacher": new.person(),
        "price": 5 * new.randint(5, 24),
        "places": new.choice([20, 22, 24, 25, 30]),
        "enrolled": round(new.around(9.5, 1, 20) if new.chance(0.7) else new.uniform(1, 8)),
        "subsidised": "yes" if new.chance(0.35) else "no",
        "confirmed": "no",
    }


def control(field: str) -> str:
    return f".field >> {FIELDS[field][0]} >> input"


def open_page(operator: Operator, workshop: Record) -> None:
    link = f".nav a[href$='2Ft{workshop['id']}']"
    operator.find(".nav a[href*='2Ft']")
    if not operator.driver.find(link):  # there are two pages of them
        operator.press(".pagination a")
    operator.pick(link)
    operator.find(control("enrolled"))


def work(operator: Operator, workshop: Record) -> None:
    operator.read(enrolled=control("enrolled"), subsidised=control("subsidised"))
    with operator.decide("fate") as fate:
        if fate == "delete":
            operator.press(".actions .btn-secondary")
        else:
            operator.click(control("confirmed"), "tick", target="Confirmat", value="on")
    operator.press(".actions .btn-primary")


def to_list(operator: Operator) -> None:
    operator.press(".breadcrumb a")
    if operator.screen == "Previsualitzar portada":
        operator.press(".nav a[href*='/edit']", keys="Ctrl+E")


WORKSHOPS = Routine(
    "workshops",
    invent,
    [
        Decision(
            "fate",
            "Inscrits is below 10 and Subvencionat is not ticked: delete; else confirm.",
            ["delete", "confirm"],
            ["enrolled", "subsidised"],
            lambda page: "delete" if page["enrolled"] < 10 and page["subsidised"] == "no" else "confirm",
        )
    ],
    start="Tallers",
    to_start=to_list,
    open=open_page,
    work=work,
)


def record(office: Office) -> None:
    lektor, site = pypi("lektor", "lektor==3.3.14") / "lektor", office.scratch / "site"
    fields = (
        f"[fields.{name}]\nlabel = {a}\ntype = {b}\nwidth = {c}\n" for name, (a, b, c) in FIELDS.items()
    )
    files = FILES | {"models/workshop.ini": MODEL + "".join(fields)}
    for page in office.plan(WORKSHOPS, office.inventor("es_CA"), cases=36, first_id=101):
        files[f"content/t{page['id']}/contents.lr"] = "\n---\n".join(
            f"{name}: {page[name]}" for name in FIELDS
        )
    for name, text in files.items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_text(text, encoding="utf-8")
    server = ["--language", "ca", "server", "--port", office.port, "--output-path", office.scratch / "built"]
    office.start(lektor, *server, port=office.port, cwd=site)
    home = f"{office.url}/admin/edit?path=%2F"
    Browser(office, home, SCREENS, size=(1440, 1000), locale="es_ES", zoom=-1).work("Lektor 3.3")
