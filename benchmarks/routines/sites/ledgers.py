"""Piccolo Admin over `office.db`. Arguments: the table, the language, the port, a password and the staff."""

import sys
from enum import Enum
from typing import Any

import uvicorn
from piccolo.apps.user.tables import BaseUser
from piccolo.columns import Boolean, Date, Integer, Numeric, Varchar
from piccolo.engine.sqlite import SQLiteEngine
from piccolo.table import Table
from piccolo_admin.endpoints import OrderBy, TableConfig, create_admin
from piccolo_api.session_auth.tables import SessionsBase

name, language, port, password, *staff = sys.argv[1:]
database = SQLiteEngine("office.db")
Status = Enum("Status", {"avoin": "0", "hyväksytty": "1", "esihenkilölle": "2", "palautettu": "3"})


class User(BaseUser, tablename="piccolo_user", db=database):  # type: ignore[misc,call-arg]
    pass


class Sessions(SessionsBase, db=database):  # type: ignore[misc,call-arg]
    pass


class Ajot(Table, db=database):  # type: ignore[misc,call-arg]
    hakija = Varchar()
    kohde = Varchar()
    tarkoitus = Varchar()
    ilmoitettu_km = Integer()
    reitin_km = Integer()
    matkustajat = Integer()
    tila = Varchar(choices=Status, default="0")


class Reminders(Table, db=database):  # type: ignore[misc,call-arg]
    invoice = Varchar()
    customer = Varchar()
    issued = Date()
    amount = Numeric(digits=(9, 2))
    days_overdue = Integer()
    disputed = Boolean()
    fee = Integer(null=True, default=None)


table: Any
table, choice, site = {
    "ajot": (Ajot, Ajot.tila, "Kilometrikorvaukset"),
    "reminders": (Reminders, Reminders.fee, "Credit control"),
}[name]
for each in (User, Sessions, table):
    each.create_table().run_sync()
for person in staff:
    User.create_user_sync(person, password, email=f"{person}@example.org", admin=True, active=True)
listed = [*table._meta.columns[:4], choice]
queue = TableConfig(table, visible_columns=listed, order_by=[OrderBy(choice), OrderBy(table.id)])
admin = create_admin(
    [queue], auth_table=User, session_table=Sessions, site_name=site, default_language_code=language
)
uvicorn.run(admin, host="127.0.0.1", port=int(port), log_level="warning")
