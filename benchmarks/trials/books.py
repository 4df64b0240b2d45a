"""Where each application keeps its records, and what a record must gain by being worked."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from benchmarks.operator.database import opened
from benchmarks.operator.routine import Record
from benchmarks.routines import absences, discounts, freight, leads, loans, travel

type Rows = dict[int, dict[str, str]]
"""Every cell of every record, by id."""


class Book(NamedTuple):
    read: Callable[[Path], Rows]
    """Is given the scratch folder."""
    gains: Callable[[Record], dict[str, str]]


def _tables(file: str, *tables: str) -> Callable[[Path], Rows]:
    """Saving a form may turn NULL into an empty text or a zero."""

    def read(scratch: Path) -> Rows:
        with opened(scratch / file) as database:
            database.row_factory = sqlite3.Row
            rows = [dict(row) for table in tables for row in database.execute(f"SELECT * FROM {table}")]
        return {row["id"]: {name: str(cell or "") for name, cell in row.items()} for row in rows}

    return read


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
