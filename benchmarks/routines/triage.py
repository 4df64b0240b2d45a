"""A release manager sorts new tickets in Trac.

Also needs, on PYTHONPATH: `pip install trac==1.6 "setuptools<80"`.
"""

from datetime import UTC, datetime, timedelta
from io import BytesIO
from tempfile import TemporaryDirectory

from faker import Faker
from trac.attachment import Attachment
from trac.env import Environment
from trac.perm import PermissionSystem
from trac.ticket.model import Ticket
from trac.web.main import dispatch_request

from benchmarks.routines.invention import invent
from benchmarks.routines.recording import Plan, Recording
from benchmarks.routines.served import Site, served

DESCRIPTION = (
    "A release manager sorts new tickets in Trac 1.6, in German (1440x900): opens one from a query, and then "
    "attaches a questionnaire, opens a follow-up ticket, or looks at the milestone. The description's length "
    "moves the count of attachments. No slips and no interruptions."
)
RULE = "'Anhänge' counts only 1: attach; else 'Vertrag' is Premium: follow-up; else milestone."
USER, LISTED = "mbrandt", 14
QUERY = "status=new&col=id&col=summary&col=type&col=component&col=reporter&col=priority&order=id"
OPTIONS = [
    ("project", "name", "Lindwerk Kundendienst"),
    ("header_logo", "src", "common/trac_banner.png"),
    ("trac", "default_language", "de"),
    ("trac", "auto_preview_timeout", "0"),
    ("components", "trac.ticket.report.*", "disabled"),
    ("query", "default_query", QUERY),
    *(("ticket-custom", name, "text") for name in ["kunde", "vertrag", "standort"]),
]
FIELDS = {
    "summary": "Export bricht ab|Anmeldung dauert zu lange|Falsche Summe im Bericht ##|Druck ohne Kopfzeile|"
    "Suche findet Artikel #### nicht|Schnittstelle meldet Fehler %##",
    "reporter": "{{user_name}}",
    "type": "defect|enhancement|task",
    "priority": "critical|major|minor",
    "component": "component1|component2",
    "milestone": "milestone1|milestone2|milestone3",
    "version": "1.0|2.0|",
    "keywords": "||lager|kasse|druck",
    "description": "{{sentence}}|{{paragraph}}|{{paragraph}}\n\n{{paragraph}}",
    "kunde": "{{company}}",
    "standort": "{{city}}|",
}


def record(plan: Plan) -> None:
    with TemporaryDirectory() as folder:
        trac = Environment(folder, create=True, options=OPTIONS)
        for permission in ["TICKET_CREATE", "TICKET_APPEND"]:
            PermissionSystem(trac).grant_permission(USER, permission)
        request = {"trac.env_path": folder, "REMOTE_USER": USER, "HTTP_ACCEPT_LANGUAGE": "de"}
        with served(lambda environ, start: dispatch_request(environ | request, start), 1440, 900) as site:
            manager = Manager(plan, site, trac)
            manager.operator.run(manager.work, DESCRIPTION, "triage", RULE)


class Manager:
    def __init__(self, plan: Plan, site: Site, trac: Environment) -> None:
        self.site, self.trac = site, trac
        self.operator = Recording(plan, site, "Chromium")
        self.faker = Faker("de_DE")
        self.faker.seed_instance(plan.seed)
        self.queue = [self.report() for _ in range(LISTED)]

    def report(self) -> tuple[int, str]:
        """A new ticket's number, and its branch."""
        dice, ticket = self.operator.dice, Ticket(self.trac)
        contract, files = (
            dice.choice(["Premium", "Premium", "Standard", "Basis"]),
            dice.choice([1, 1, 2, 3, 4, 5]),
        )
        ticket.populate({name: invent(self.faker, pattern) for name, pattern in FIELDS.items()})
        ticket["status"], ticket["vertrag"] = "new", contract
        opened = datetime.now(UTC) - timedelta(hours=dice.randint(3, 200))
        number = ticket.insert(opened)
        for _ in range(files):
            attachment, size = Attachment(self.trac, "ticket", number), dice.randint(300, 90_000)
            attachment.author = ticket["reporter"]
            name = invent(self.faker, "bild-###.png|protokoll-##.log|auszug-####.csv")
            attachment.insert(name, BytesIO(bytes(size)), size, opened)
        return number, "attach" if files < 2 else "follow-up" if contract == "Premium" else "milestone"

    def work(self) -> None:
        operator, site = self.operator, self.site
        if operator.case == 1 or operator.fresh:
            site.visit("/query")
        operator.activity = "query"
        number, right = self.queue.pop(operator.dice.randrange(5))
        site.follow(operator, f"td.summary a[href='/ticket/{number}']", "ticket")
        self.trac.db_transaction("UPDATE ticket SET status='accepted' WHERE id=%s", [number])
        # Or else Trac goes on listing the tickets that the query once found.
        self.trac.db_transaction("DELETE FROM session_attribute WHERE name='query_time'")
        self.queue.append(self.report())
        site.mark("attachments", "#attachments .trac-count")
        site.mark("contract", "td[headers=h_vertrag]")
        branch = operator.decide(right)
        if branch == "attach":
            operator.point("#attachments h3 a")
            site.frame.locator("#attachfilebutton").scroll_into_view_if_needed()
            site.follow(operator, "#attachfilebutton", "attach")
            with site.frame.page.expect_file_chooser() as chooser:
                operator.point("input[type=file]")
            chooser.value.set_files({"name": "fragebogen.txt", "mimeType": "text/plain", "buffer": b"Fragen"})
            site.follow(operator, "#attachment [type=submit]", "attachments")
        elif branch == "follow-up":
            site.follow(operator, "#mainnav a[href='/newticket']", "new-ticket")
            operator.keys(f"Rückruf zu #{number}")
            operator.point("#properties legend", "scroll")
            site.follow(operator, "input[name=submit]", "ticket")
            self.trac.db_transaction("UPDATE ticket SET status='accepted' WHERE reporter=%s", [USER])
            operator.keys("Alt+Home")
            site.visit("/query")
            return
        else:
            site.follow(operator, "td[headers=h_milestone] a", "milestone")
        site.follow(operator, "#mainnav a[href^='/query']", "query")
