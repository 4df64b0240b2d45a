"""An IT clerk does the yearly check of mailboxes in PostfixAdmin 3.3, in Czech, at 1280x1024.

The list shows how full each mailbox is. In its form a nearly full one gets a larger quota, and one without a
second address for recovery is switched off, in either order.
"""

import shutil
import sqlite3

from benchmarks.operator.database import insert, opened
from benchmarks.operator.driver import Found
from benchmarks.operator.invention import Inventor
from benchmarks.operator.office import Office
from benchmarks.operator.person import Operator
from benchmarks.operator.programs import debian, run, unpacked
from benchmarks.operator.routine import Decision, Record, Routine
from benchmarks.operator.web import Browser

SCREENS = {
    "Přihlášení": "/login",
    "Úprava schránky": "/edit",
    "Přehled schránek": "/list-v",
    "Přehled domén": "/list",
    "Nabídka": "/",
}
DOMAIN, STAFF, PASSWORD = "lipova.example", ["spravce", "podpora"], "zkusebni-data-27"
MEGABYTE = 1_024_000
SETTINGS = """<?php $CONF = ['database_type' => 'sqlite', 'database_name' => __DIR__ . '/mail.db',
    'default_language' => 'cs', 'encrypt' => 'cleartext', 'page_size' => '70', 'quota' => 'YES',
    'used_quotas' => 'YES', 'domain_quota' => 'NO', 'alias_domain' => 'NO', 'alias_control' => 'NO',
    'show_status' => 'NO', 'emailcheck_resolve_domain' => 'NO', 'sendmail' => 'NO', 'fetchmail' => 'NO',
    'forgotten_user_password_reset' => true, 'password_expiration' => 'NO'] + $CONF;
"""
ACTIVE, QUOTA = "[name='value[active]']", "[name='value[quota]']"


def invent(new: Inventor) -> Record:
    return {
        "name": new.person(),
        "used": round(new.around(750, 40, 995)),
        "phone": new.text("+420 60# ### ###|+420 77# ### ###|"),
        "email_other": new.text("{{user_name}}@example.org|{{user_name}}@example.net||"),
    }


def address(mailbox: Record) -> str:
    return f"u{mailbox['id']}@{DOMAIN}"


def open_mailbox(operator: Operator, mailbox: Record) -> None:
    link = f"a[href*='table=mailbox&edit=u{mailbox['id']}%40']"
    operator.watch(used=f"tr:has({link}) .quota_text")
    operator.pick(link)


def work(operator: Operator, mailbox: Record) -> None:
    def enlarge() -> None:
        with operator.decide("quota", at=QUOTA) as branch:
            if branch == "2000":
                operator.enter(Found(operator.find(QUOTA).box, "Místo"), branch, replace=True)

    def switch_off() -> None:
        with operator.decide("active", at=ACTIVE) as branch:
            if branch == "untick":
                operator.click(ACTIVE, "tick", target="Aktivní", value="off")

    operator.read(recovery="[name='value[email_other]']")
    operator.any_order(enlarge, switch_off)
    operator.press("[name=submit]")


def to_list(operator: Operator) -> None:
    if operator.screen == "Nabídka":
        operator.press("#main_menu a[href^=list]")
    if operator.screen == "Přehled domén":
        operator.press("td a[href^=list-virtual]")
    if operator.screen == "Úprava schránky":
        operator.back()


MAILBOXES = Routine(
    "mailboxes",
    invent,
    [
        Decision(
            "quota",
            "More than 750 MB are used: type 2000; else leave the quota.",
            ["2000", "leave"],
            ["used"],
            lambda mailbox: "2000" if mailbox["used"] > 750 else "leave",
        ),
        Decision(
            "active",
            "The other e-mail address is missing: untick Aktivní; else leave it.",
            ["untick", "leave"],
            ["recovery"],
            lambda mailbox: "leave" if mailbox["email_other"] else "untick",
        ),
    ],
    start="Přehled schránek",
    to_start=to_list,
    open=open_mailbox,
    work=work,
)


def login(operator: Operator, person: int) -> None:
    operator.enter("[name=fUsername]", f"{STAFF[person]}@{DOMAIN}")
    operator.enter("[name=fPassword]", PASSWORD, secret=True)
    operator.key("Enter")


def record(office: Office) -> None:
    debian("php-cli", "php-sqlite3", "php-mbstring")
    package, site = unpacked("postfixadmin", "postfixadmin"), office.scratch / "site"
    links = shutil.ignore_patterns("config.inc.php", "config.local.php", "templates_c")  # into /etc and /var
    shutil.copytree(package / "usr/share/postfixadmin", site, symlinks=True, ignore=links)
    shutil.copy(package / "etc/postfixadmin/config.inc.php", site)
    (site / "templates_c").mkdir()
    (site / "dbconfig.inc.php").write_text("<?php $dbtype = $dbuser = $dbpass = $dbname = '';")
    (site / "config.local.php").write_text(SETTINGS)
    (site / "mail.db").touch()
    run("php", "upgrade.php", cwd=site / "public")
    with opened(site / "mail.db") as database:
        fill(database, office.plan(MAILBOXES, office.inventor("cs_CZ"), cases=36, first_id=2310))
    server = ["php", "-d", "opcache.enable_cli=1", "-S", f"127.0.0.1:{office.port}"]
    office.start(*server, port=office.port, cwd=site / "public")
    browser = Browser(
        office, f"{office.url}/list-virtual.php", SCREENS, size=(1280, 1024), locale="cs_CZ", zoom=-1
    )
    browser.work("PostfixAdmin 3.3", login)


def fill(database: sqlite3.Connection, mailboxes: list[Record]) -> None:
    limits = {"aliases": 0, "mailboxes": 0, "maxquota": 5000}
    insert(database, "domain", limits | {"domain": DOMAIN, "description": "Lipová", "transport": "virtual"})
    for name in STAFF:
        insert(database, "admin", {"username": f"{name}@{DOMAIN}", "password": PASSWORD})
        insert(database, "domain_admins", {"username": f"{name}@{DOMAIN}", "domain": DOMAIN})
    for mailbox in mailboxes:
        user, local = address(mailbox), f"u{mailbox['id']}"
        row = {name: mailbox[name] for name in ["name", "phone", "email_other"]}
        row |= {"username": user, "local_part": local, "domain": DOMAIN, "maildir": f"{local}/"}
        row |= {"password": PASSWORD, "quota": 1000 * MEGABYTE, "modified": "2025-03-17 09:12:40"}
        insert(database, "mailbox", row)
        insert(database, "alias", {"address": user, "goto": user, "domain": DOMAIN})
        insert(database, "quota2", {"username": user, "bytes": mailbox["used"] * MEGABYTE, "messages": 0})
