"""Where each application keeps its records, and what a record must gain by being worked."""

import re
import sqlite3
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from benchmarks.operator.database import opened
from benchmarks.operator.desktop import Desktop
from benchmarks.operator.desktop_places import Application
from benchmarks.operator.driver import Driver
from benchmarks.operator.programs import wait_for
from benchmarks.operator.routine import Record
from benchmarks.routines import absences, discounts, donations, freight, leads, loans, travel

type Rows = dict[int, dict[str, str]]
"""Every cell of every record, by id."""


class Book(NamedTuple):
    read: Callable[[Driver, Path], Rows]
    """Is given the scratch folder too."""
    gains: Callable[[Record], dict[str, str]]
    leave: Callable[[Driver], None] = lambda driver: driver.recover()
    """What the person does with a case that is handed over: back to the list, with nothing saved."""


def _tables(file: str, *tables: str) -> Callable[[Driver, Path], Rows]:
    """Saving a form may turn NULL into an empty text or a zero."""

    def read(_: Driver, scratch: Path) -> Rows:
        with opened(scratch / file) as database:
            database.row_factory = sqlite3.Row
            rows = [dict(row) for table in tables for row in database.execute(f"SELECT * FROM {table}")]
        return {row["id"]: {name: str(cell or "") for name, cell in row.items()} for row in rows}

    return read


def _discard(driver: Driver) -> None:
    assert isinstance(driver, Desktop)
    driver.display.key("Esc")
    driver.settle()
    discard = Application("Tellico", "^(?!Donaciones|Editar entrada).*Tellico", "tellico").part(
        "push button", "Descartar.*"
    )
    with suppress(TimeoutError):  # It asks only if something was entered.
        wait_for(lambda: driver.find(discard), "the question", 5)
        driver.prepare(discard)
    driver.recover()


def _collection(driver: Driver, _: Path) -> Rows:
    """Has Tellico save its file, and reads that."""
    assert isinstance(driver, Desktop)
    driver.recover()
    driver.display.key("Ctrl+S")
    wait_for(lambda: not re.search(r"\*|modificado", driver.window("Donaciones").title), "the saved file")
    driver.settle()
    path = driver._session.home / "Donaciones.tc"
    text = zipfile.Path(path, "tellico.xml").read_bytes() if zipfile.is_zipfile(path) else path.read_bytes()
    return {
        int(entry.attrib["id"]): {name: entry.findtext(f"{{*}}{name}", "") for name in donations.FIELDS}
        for entry in ElementTree.fromstring(text).iterfind(".//{*}entry")
    }


_STATUS = {"decline": "Declined", "return": "Returned", "approve": "Approved"}

BOOKS = {
    "absences": Book(
        _tables("personnel.db", "leave"), lambda each: {"status": _STATUS[absences.answer(each)]}
    ),
    "discounts": Book(
        _tables("sales.db", "solicitudes"),
        lambda each: {
            "estado": discounts.ANSWER.branch(each).replace("Elevada", "Elevada a dirección"),
            "portes_pagados": "1" * (discounts.DELIVERY.branch(each) == "tick"),
        },
    ),
    "donations": Book(
        _collection,
        lambda each: {
            "destination": donations.destination(each),
            "old": "true" * (donations.DONATIONS.decisions[1].branch(each) == "tick"),
        },
        _discard,
    ),
    "freight": Book(
        _tables("expeditie.db", "zendingen", "aangemeld"), lambda each: {"vervoerder": freight.carrier(each)}
    ),
    "leads": Book(_tables("office.db", "leads"), lambda each: {"equipe": leads.team(each)}),
    "loans": Book(
        _tables("site/library.db", "returns", "settled"),
        lambda each: {"fee": loans.LOANS.decisions[0].branch(each)},
    ),
    "travel": Book(_tables("office.db", "claims"), lambda each: {"status": travel.verdict(each)}),
}
