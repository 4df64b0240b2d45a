"""A sales clerk checks requests for a discount in Flask-Admin.

Also needs, on PYTHONPATH: `pip install flask-admin==2.2.1 flask-babel flask-sqlalchemy`.
"""

from tempfile import TemporaryDirectory

from babel.numbers import format_currency
from faker import Faker
from flask import Flask
from flask_admin import Admin
from flask_admin.contrib.sqla import ModelView
from flask_admin.model.template import LinkRowAction
from flask_admin.theme import Bootstrap4Theme
from flask_babel import Babel
from flask_sqlalchemy import SQLAlchemy

from benchmarks.routines.invention import invent
from benchmarks.routines.recording import Plan, Recording
from benchmarks.routines.served import Site, served

DESCRIPTION = (
    "A sales clerk checks requests for a discount in Flask-Admin, in Spanish with a dark theme (1366x768): "
    "opens a request, searches the customers for its code, and presses one of three unlabelled icons in the "
    "one row found. They lead to the customer's form, a new approval, or the customer's details. "
    "No slips and no interruptions."
)
RULE = "The customer's 'Saldo' is negative: edit; else 'Descuento' is above 15 %: approval; else details."
MOST_UNAPPROVED = 15  # per cent
LISTED = 9
TABLES = {
    "solicitudes": {
        "referencia": "SD-%####",
        "cliente": "",
        "comercial": "{{first_name}} {{last_name}}",
        "familia": "Herramientas|Pinturas|Jardín|Fontanería",
        "importe": "%##,#0 €|%.###,#0 €",
        "descuento": "",
        "plazo": "%# días",
        "canal": "Teléfono|Correo|Visita",
    },
    "clientes": {
        "clave": "",
        "nombre": "{{last_name}} S.L.|{{last_name}} y {{last_name}}",
        "ciudad": "{{city}}",
        "tarifa": "General|Mayorista|Obra",
        "ventas": "%#.###,#0 €",
        "saldo": "",
    },
    "aprobaciones": {"solicitud": "", "responsable": "", "motivo": ""},
}
VIEWS: dict[str, dict[str, object]] = {
    "solicitudes": {"column_list": ["referencia", "comercial", "familia", "canal"], "can_edit": False},
    "clientes": {
        "column_searchable_list": ["clave"],
        "form_columns": ["clave", "nombre", "tarifa"],
        "column_filters": ["ciudad", "tarifa"],
        "column_extra_row_actions": [LinkRowAction("fa fa-gavel", "/aprobaciones/new/?url=/aprobaciones/")],
    },
}
ICONS = {"edit": ".fa-pencil", "approval": ".fa-gavel", "details": ".fa-eye"}


def record(plan: Plan) -> None:
    with TemporaryDirectory() as folder:
        clerk = Clerk(plan, folder)
        with served(clerk.app, 1366, 768, dark=True) as site, clerk.app.app_context():
            clerk.db.create_all()
            operator = Recording(plan, site, "Firefox")
            queue = [clerk.request(operator) for _ in range(LISTED)]
            operator.run(lambda: clerk.work(operator, site, queue), DESCRIPTION, "discount", RULE)


class Clerk:
    def __init__(self, plan: Plan, folder: str) -> None:
        self.faker = Faker("es_ES")
        self.faker.seed_instance(plan.seed)
        self.app = Flask(__name__)
        self.app.config.update(SECRET_KEY=folder, SQLALCHEMY_DATABASE_URI=f"sqlite:///{folder}/db")
        Babel(self.app, default_locale="es")
        self.db = db = SQLAlchemy(self.app)
        admin = Admin(self.app, "Suministros Alba", url="/", theme=Bootstrap4Theme(swatch="darkly"))
        self.models = {}
        for name, fields in TABLES.items():
            columns = {field: db.Column(db.String(80)) for field in fields}
            model = type(name, (db.Model,), {"id": db.Column(db.Integer, primary_key=True), **columns})
            view = type(
                name, (ModelView,), {"can_view_details": True, "page_size": 10, **VIEWS.get(name, {})}
            )
            admin.add_view(view(model, db, name=name.title()))
            self.models[name] = model

    def add(self, table: str, **known: str) -> int:
        row = self.models[table](**{name: invent(self.faker, p) for name, p in TABLES[table].items()} | known)
        self.db.session.add(row)
        self.db.session.commit()
        return int(row.id)

    def request(self, operator: Recording) -> tuple[int, str, str]:
        """A new request's number, its customer's code, and its branch."""
        code, discount = self.faker.unique.numerify("C%####"), operator.dice.randint(3, 28)
        balance = operator.dice.uniform(20, 4000) * (-1 if operator.chance(0.3) else 1)
        self.add("clientes", clave=code, saldo=format_currency(balance, "EUR", locale="es"))
        number = self.add("solicitudes", cliente=code, descuento=f"{discount} %")
        return (
            number,
            code,
            "edit" if balance < 0 else "approval" if discount > MOST_UNAPPROVED else "details",
        )

    def work(self, operator: Recording, site: Site, queue: list[tuple[int, str, str]]) -> None:
        if operator.case == 1 or operator.fresh:
            site.visit("/solicitudes/")
        operator.activity = "requests"
        number, code, right = queue.pop(operator.dice.randrange(4))
        site.follow(operator, f"a[href*='details/?id={number}&'] span", "request")
        queue.append(self.request(operator))
        self.db.session.query(self.models["solicitudes"]).filter_by(id=number).delete()
        self.db.session.commit()
        site.mark("discount", "tr:nth-child(6) td + td")
        site.follow(operator, ".navbar a[href='/clientes/']", "customers")
        operator.point("input[name=search]")
        with site.frame.expect_navigation():
            operator.keys(code)
            site.frame.page.keyboard.press("Enter")
        site.mark("balance", "td.col-saldo")
        branch = operator.decide(right)
        site.follow(operator, f"td {ICONS[branch]}", branch)
        if branch != "details":
            site.follow(
                operator, "[type=submit].btn-primary", "customers" if branch == "edit" else "approvals"
            )
        site.follow(operator, ".navbar a[href='/solicitudes/']", "requests")
