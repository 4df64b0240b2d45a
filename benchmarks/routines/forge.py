"""A team lead's day in Gitea, in Portuguese with a dark theme, at 1600x900. Two routines, in two tabs.

Board: a card is opened, and then dragged to a column according to its coloured label and its milestone.
Checklists: an issue is closed, answered with a reminder or left alone, by a tick and its due date.
"""

import getpass
import json
import time
import urllib.request
from typing import Any

from benchmarks.operator.database import insert, opened
from benchmarks.operator.invention import Inventor
from benchmarks.operator.office import Office
from benchmarks.operator.person import Operator
from benchmarks.operator.programs import conda, run
from benchmarks.operator.routine import Decision, Record, Routine
from benchmarks.operator.web import Browser, switch_tab

SCREENS = {
    "Acessar": "/user/login",
    "Quadro do projeto": "/.*/projects/",
    "Issue": r"/.*/issues/\d",
    "Lista de issues": "/.*/issues",
}
STAFF, PASSWORD = ["rsouza", "tlima"], "dados-de-teste"
LABELS = {"defeito": "#d73a4a", "melhoria": "#1d76db", "dúvida": "#fbca04", "visual": "#0e8a16"}
COLUMNS = ["Entrada", "Agora", "Em seguida", "Algum dia"]
TASKS = ["Contrato assinado", "Crachá emitido", "Notebook entregue"]
TITLES = "Rever o carrinho|Página de pagamento|Filtro por marca|Cupom %## no caixa|Frete para {{city}}"
SETTINGS = """RUN_USER = {user}
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {office.port}
ROOT_URL = {office.url}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = {office.scratch}/gitea.db
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
[ui]
DEFAULT_THEME = gitea-dark
ISSUE_PAGING_NUM = 70
[ui.notification]
EVENT_SOURCE_UPDATE_TIME = -1
[indexer]
ISSUE_INDEXER_TYPE = db
[cron.update_checker]
ENABLED = false
"""


def invent_card(new: Inventor) -> Record:
    return {
        "title": new.text(TITLES),
        "body": f"Pedido de {new.person()}.",
        "label": new.choice(["defeito", *LABELS]),
        "milestone": new.choice([0, 0, 1, 2]),
    }


def card(issue: Record) -> str:
    return f".issue-card:has(a[href$='/issues/{issue['id']}'])"


def place(operator: Operator, issue: Record) -> None:
    operator.read(
        label=f"{card(issue)} .ui.label | .issue-content-right .labels-list .ui.label",
        milestone=f"{card(issue)} .milestone | [data-update-url*=milestone] .ui.list .item",
    )
    to_board(operator)
    with operator.decide("column", at=card(issue)) as column:
        destination = f".project-column:nth-child({COLUMNS.index(column) + 1}) .cards"
        operator.drag(f"{card(issue)} .meta", destination, value=column)


def invent_checklist(new: Inventor) -> Record:
    ticks, late = [new.chance(0.6), new.chance(0.6), new.chance(0.35)], new.chance(0.5)
    tasks = "\n".join(f"- [{'x' if tick else ' '}] {task}" for tick, task in zip(ticks, TASKS, strict=True))
    return {
        "title": f"Admissão de {new.person()}",
        "body": new.text("Unidade: {{city}}|Unidade: {{city}}\n\nCargo: {{job}}") + f"\n\n{tasks}",
        "due_date": f"{new.day(-30, -3) if late else new.day(5, 40)}T12:00:00Z",
        "done": ticks[2],
        "late": late,
    }


def open_checklist(operator: Operator, issue: Record) -> None:
    link = f"a.issue-title[href$='/issues/{issue['number']}']"
    operator.watch(due=f".flex-item:has({link}) absolute-date")
    operator.pick(link)


def follow_up(operator: Operator, issue: Record) -> None:
    operator.read(tick=".render-content li:last-child input", due=".issue-content-right absolute-date")
    with operator.decide("follow-up") as branch:
        if branch == "close":
            operator.press("#status-button")
        elif branch == "remind":
            operator.enter("#comment-form textarea", "O prazo venceu. Falta o notebook.")
            operator.press("#comment-button", keys="Ctrl+Enter")
        else:
            to_list(operator)


def to_board(operator: Operator) -> None:
    switch_tab(operator, 0)
    if operator.screen != "Quadro do projeto":
        operator.press(".issue-content-right a[href$='/projects/1'] >> Planejamento")


def to_list(operator: Operator) -> None:
    switch_tab(operator, 1)
    if operator.screen != "Lista de issues":
        operator.press(".overflow-menu-items a[href$='/issues']")


BOARD = Routine(
    "board",
    invent_card,
    [
        Decision(
            "column",
            "The label is defeito: Agora; else there is a milestone: Em seguida; else Algum dia.",
            COLUMNS[1:],
            ["label", "milestone"],
            lambda i: "Agora" if i["label"] == "defeito" else "Em seguida" if i["milestone"] else "Algum dia",
        )
    ],
    start="Quadro do projeto",
    to_start=to_board,
    open=lambda operator, issue: operator.pick(f"{card(issue)} a.issue-card-title"),
    work=place,
)
CHECKLISTS = Routine(
    "checklists",
    invent_checklist,
    [
        Decision(
            "follow-up",
            "Notebook entregue is ticked: close; else the due date is past, and so red: remind; else leave.",
            ["close", "remind", "leave"],
            ["tick", "due"],
            lambda issue: "close" if issue["done"] else "remind" if issue["late"] else "leave",
        )
    ],
    start="Lista de issues",
    to_start=to_list,
    open=open_checklist,
    work=follow_up,
)


def login(operator: Operator, person: int) -> None:
    operator.enter("#user_name", STAFF[person])
    operator.enter("#password", PASSWORD, secret=True)
    operator.key("Enter")


def record(office: Office) -> None:
    settings = office.scratch / "app.ini"
    settings.write_text(SETTINGS.format(office=office, user=getpass.getuser()))
    gitea = [conda("gitea", "gitea") / "gitea", "--work-path", office.scratch, "--config", settings]
    run(*gitea, "migrate")
    for name in STAFF:
        account = ["--username", name, "--password", PASSWORD, "--email", f"{name}@example.org", "--admin"]
        run(*gitea, "admin", "user", "create", *account, "--must-change-password=false")
    token = run(*gitea, "admin", "user", "generate-access-token", "-u", STAFF[0], "--scopes", "all", "--raw")
    office.start(*gitea, "web", port=office.port)
    fill(office, token.split()[-1])
    home, issues = (
        f"{office.url}/user/login?redirect_to=/rsouza/loja/projects/1",
        f"{office.url}/rsouza/equipe/issues",
    )
    browser = Browser(
        office, home, SCREENS, size=(1600, 900), locale="pt_BR", tabs=(issues,), dark=True, zoom=-1
    )
    browser.work("Gitea 1.25", login)


def fill(office: Office, token: str) -> None:
    def post(path: str, **fields: object) -> Any:
        headers = {"Authorization": f"token {token}", "Content-Type": "application/json"}
        request = urllib.request.Request(f"{office.url}/api/v1/{path}", json.dumps(fields).encode(), headers)
        with urllib.request.urlopen(request) as answer:
            return json.load(answer)

    inventor, shop = office.inventor("pt_BR"), "repos/rsouza/loja"
    for name in ["loja", "equipe"]:
        post("user/repos", name=name)
    labels = {name: post(f"{shop}/labels", name=name, color=colour)["id"] for name, colour in LABELS.items()}
    for title in ["Versão 4.2", "Versão 5.0"]:
        post(f"{shop}/milestones", title=title)
    cards = office.plan(BOARD, inventor, cases=24)
    for issue in cards:
        post(f"{shop}/issues", **issue, labels=[labels[issue["label"]]])
    for issue in reversed(office.plan(CHECKLISTS, inventor, cases=24)):  # the newest is listed first
        issue["number"] = post("repos/rsouza/equipe/issues", **issue)["number"]
    with opened(office.scratch / "gitea.db") as database:  # boards are not in the API
        made = {"creator_id": 1, "created_unix": int(time.time())}
        insert(database, "project", made | {"title": "Planejamento", "repo_id": 1, "type": 2, "is_closed": 0})
        for order, title in enumerate(COLUMNS):
            column = {"title": title, "default": order == 0, "sorting": order, "project_id": 1}
            insert(database, "project_board", made | column)
        for issue in cards:
            where = {"project_id": 1, "project_board_id": 1, "sorting": issue["id"]}
            insert(database, "project_issue", where | {"issue_id": issue["id"]})
