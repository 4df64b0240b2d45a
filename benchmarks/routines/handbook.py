"""An editor reviews procedures in DokuWiki, in Polish, at 1280x800.

A page is opened from a list and read to its foot, where a link is red if its form is missing. The verdict is
typed at the head of the page's source, on another screen. The same date is written in one of two ways.
"""

from datetime import date

from benchmarks.operator.invention import Inventor
from benchmarks.operator.office import Office
from benchmarks.operator.person import Operator
from benchmarks.operator.programs import debian
from benchmarks.operator.routine import Decision, Record, Routine
from benchmarks.operator.web import Browser

SCREENS = {"Edycja strony": "#wiki__text", "Procedura": "/doku.php.id=p[0-9]", "Do przeglądu": "/"}
SUBJECTS = "Zamawianie towaru|Obieg faktur|Wyjazd służbowy|Odbiór kluczy|Reklamacje|Spis"
OLDEST = date(2024, 1, 1)
SETTINGS = """<?php
$conf = ['title' => 'Procedury', 'lang' => 'pl', 'savedir' => __DIR__ . '/data', 'useacl' => 0,
    'license' => '', 'updatecheck' => 0, 'dnslookups' => 0, 'breadcrumbs' => 0, 'tocminheads' => 0,
    'usedraft' => 0] + $conf;
"""
FOLDERS = [
    "attic",
    "cache",
    "index",
    "locks",
    "log",
    "media",
    "media_attic",
    "media_meta",
    "meta",
    "pages",
    "tmp",
]


def invent(new: Inventor) -> Record:
    checked = date.fromordinal(OLDEST.toordinal() + round(new.around(0, -900, 700)))
    return {
        "subject": new.text(SUBJECTS),
        "owner": new.person(),
        "site": new.text("{{city}}"),
        "old": checked < OLDEST,
        "checked": checked.strftime(new.choice(["%d.%m.%Y", "%d.%m.%Y", "%Y-%m-%d"])),
        "text": "\n\n".join(new.fake.paragraph(9) for _ in range(new.randint(1, 5))),
        "form": new.text("F-%###"),
        "broken": new.chance(0.35),
    }


def source(page: Record) -> str:
    return f"""====== P{page["id"]} {page["subject"]} ======

^ Właściciel | {page["owner"]} |
^ Oddział | {page["site"]} |
^ Ostatni przegląd | {page["checked"]} |

{page["text"]}

Formularz: [[{page["form"]}]]
"""


def work(operator: Operator, page: Record) -> None:
    operator.read(checked=".page tr.row2 td", link=f".page p a >> {page['form']}")
    operator.click("#dokuwiki__pagetools .edit svg", "press", target="Edytuj stronę")
    with operator.decide("verdict") as verdict:
        operator.type(f"Status: {verdict}\n", target="Source")
    if operator.chance(0.3):
        operator.enter("#edit__summary", "przegląd roczny")
    operator.press("#edbtn__save", keys="Alt+S")


REVIEWS = Routine(
    "reviews",
    invent,
    [
        Decision(
            "verdict",
            "The link is red: do poprawy; else Ostatni przegląd is before 2024: archiwum; else aktualna.",
            ["do poprawy", "archiwum", "aktualna"],
            ["link", "checked"],
            lambda page: "do poprawy" if page["broken"] else "archiwum" if page["old"] else "aktualna",
        )
    ],
    start="Do przeglądu",
    to_start=lambda operator: operator.press("h1 a span", keys="Alt+H"),
    open=lambda operator, page: operator.pick(f".page a[data-wiki-id=p{page['id']}]"),
    work=work,
)


def record(office: Office) -> None:
    debian("php-cli", "php8.2-cgi", "dokuwiki")
    site = office.scratch / "wiki"
    for name in FOLDERS:
        (site / "data" / name).mkdir(parents=True)
    (site / "local.php").write_text(SETTINGS)
    (site / "plugins.local.php").write_text("<?php $plugins['testing'] = 0;")
    (site / "first.php").write_text("<?php define('DOKU_CONF', __DIR__ . '/');")
    pages = office.plan(REVIEWS, office.inventor("pl_PL"), cases=36, first_id=201)
    links = [f"| [[p{page['id']}|P{page['id']} {page['subject']}]] " for page in pages]
    rows = ["".join(links[row::16]) + "|" for row in range(16)]
    texts = {"start": "\n".join(["====== Do przeglądu ======", *rows])}
    texts |= {f"p{page['id']}": source(page) for page in pages}
    texts |= {page["form"].lower(): "Formularz" for page in pages if not page["broken"]}
    for name, text in texts.items():
        (site / f"data/pages/{name}.txt").write_text(text, encoding="utf-8")
    options = [
        "-d",
        f"auto_prepend_file={site}/first.php",
        "-d",
        "opcache.enable_cli=1",
        "-t",
        "/usr/share/dokuwiki",
    ]
    office.start("php", *options, "-S", f"127.0.0.1:{office.port}", port=office.port)
    browser = Browser(office, f"{office.url}/doku.php", SCREENS, size=(1280, 800), locale="pl_PL", zoom=-1)
    browser.work("DokuWiki 2022-07-31")
