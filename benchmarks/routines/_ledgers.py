"""Starts Piccolo Admin for the routines that use it, and has the steps that they share."""

from pathlib import Path

from benchmarks.operator.database import insert, opened
from benchmarks.operator.office import Office
from benchmarks.operator.person import Operator
from benchmarks.operator.programs import pypi
from benchmarks.operator.routine import Record

STAFF, PASSWORD = ["akoski", "mreed"], "invented-data"
SAVE = "[data-uitest=save_button]"


def start_ledger(office: Office, table: str, language: str, rows: list[Record]) -> str:
    """Serve a table with these rows, and give the address of the login that leads to its list."""
    programs = pypi("piccolo", "piccolo-admin==1.14.0", "piccolo[sqlite]", "uvicorn")
    site = [programs / "python", Path(__file__).with_name("sites") / "ledgers.py"]
    office.start(*site, table, language, office.port, PASSWORD, *STAFF, port=office.port, cwd=office.scratch)
    with opened(office.scratch / "office.db") as database:
        for row in rows:
            insert(database, table, row)
    return f"{office.url}/#/{table}/"


def login(operator: Operator, person: int) -> None:
    operator.enter("[name=username]", STAFF[person])
    operator.enter("[name=password]", PASSWORD, secret=True)
    operator.key("Enter")
    operator.find("td a")


def open_row(operator: Operator, row: Record) -> None:
    operator.pick(f"td a >> {row['id']}")
    operator.find(SAVE)


def to_list(operator: Operator) -> None:
    operator.press("p > a[href='#']")
    operator.find("td a")
