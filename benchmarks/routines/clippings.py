"""A press officer files collected links in Shaarli 0.12, in German, at 1200x900.

A new link is opened for editing. One to the intranet is ticked as private, and a tag is typed according to
whether someone has summed it up.
"""

import json
from pathlib import Path

from benchmarks.operator.invention import Inventor
from benchmarks.operator.office import Office
from benchmarks.operator.person import Operator
from benchmarks.operator.programs import debian, run
from benchmarks.operator.routine import Decision, Record, Routine
from benchmarks.operator.web import Browser

SCREENS = {"Edit Shaare": "#lf_url", "Pressespiegel": "/"}
PACKAGE, SETTINGS = Path("/usr/share/shaarli"), Path("/var/lib/shaarli/data/config.json.php")
INTRANET = "intranet.stadtwerke.example"
HOSTS = [INTRANET, INTRANET, "www.tagblatt.example", "www.energiewoche.example", "radio-nord.example"]
TITLES = (
    "Neue Ladesäulen in {{city}}|Fernwärme für {{city}}|Baustelle {{street_name}}|Netzausbau bei {{city}}|"
    "Auftrag für {{company}}"
)
FILL = """require 'autoload.php'; require 'application/Utils.php';
require 'application/bookmark/LinkUtils.php'; require 'application/http/UrlUtils.php';
$links = new Shaarli\\Bookmark\\BookmarkArray();
foreach (json_decode(stream_get_contents(STDIN), true) as $link) {
    $link += ['tags' => ['neu'], 'created' => new DateTime('-' . (3 * $link['id']) . ' hours')];
    $link['shorturl'] = link_small_hash($link['created'], $link['id']);
    $links[] = (new Shaarli\\Bookmark\\Bookmark())->fromArray($link);
}
echo '<?php /* ' . base64_encode(gzdeflate(serialize($links))) . ' */ ?>';
"""


def invent(new: Inventor) -> Record:
    summary = f"{new.fake.sentence(new.randint(6, 16))} ({new.person()})" if new.chance(0.55) else ""
    url = f"https://{new.choice(HOSTS)}/{new.text('artikel/%#####|aktuell/%###|meldung/%####')}"
    return {"title": new.text(TITLES), "url": url, "description": summary}


def open_link(operator: Operator, link: Record) -> None:
    card = f".linklist-item[data-id='{link['id']}']"
    operator.watch(url=f"{card} .linklist-item-infos-url a", summary=f"{card} .linklist-item-description p")
    operator.click(f"{card} .ctrl-edit i", "pick", target=link["title"])


def work(operator: Operator, link: Record) -> None:
    operator.read(url="#lf_url", summary="#lf_description")
    with operator.decide("private", at="#lf_private") as branch:
        if branch == "tick":
            operator.tick("#lf_private")
    with operator.decide("tag", at="#lf_tags") as tag:
        operator.enter("#lf_tags", tag, replace=True)
    operator.press("#button-save-edit")


CLIPPINGS = Routine(
    "clippings",
    invent,
    [
        Decision(
            "private",
            f"The URL's host is {INTRANET}: tick Privat; else leave it.",
            ["tick", "leave"],
            ["url"],
            lambda link: "tick" if INTRANET in link["url"] else "leave",
        ),
        Decision(
            "tag",
            "Beschreibung is empty: lesen; else rundbrief.",
            ["lesen", "rundbrief"],
            ["summary"],
            lambda link: "rundbrief" if link["description"] else "lesen",
        ),
    ],
    start="Pressespiegel",
    to_start=lambda operator: operator.press("#shaarli-title-desktop"),
    open=open_link,
    work=work,
)


def record(office: Office) -> None:
    debian("php-cli", "shaarli", "fonts-fork-awesome")
    links = office.plan(CLIPPINGS, office.inventor("de_DE"), cases=36)
    store = run("php", "-r", FILL, cwd=PACKAGE, stdin=json.dumps(links))
    (office.scratch / "datastore").write_text(store)
    files = ["datastore", "ban_file", "updates", "log", "update_check", "history"]
    folders = ["data_dir", "raintpl_tmp", "thumbnails_cache", "page_cache"]
    settings = {
        "resource": {name: f"{office.scratch}/{name}" for name in files}
        | dict.fromkeys(folders, f"{office.scratch}/"),
        "credentials": {"login": "presse", "hash": "unused", "salt": "unused"},
        "security": {"open_shaarli": True},
        "general": {"title": "Pressespiegel", "header_link": "/?searchtags=neu", "timezone": "Europe/Berlin"},
        "updates": {"check_updates": False},
        "thumbnails": {"mode": "none"},
        "translation": {"language": "de"},
    }
    with SETTINGS.open("x") as file:  # Debian's package looks nowhere else
        office.programs.callback(SETTINGS.unlink)
        file.write(f"<?php /*\n{json.dumps(settings)}\n*/ ?>")
    server = ["php", "-d", "opcache.enable_cli=1", "-S", f"127.0.0.1:{office.port}"]
    office.start(*server, port=office.port, cwd=PACKAGE)
    home = f"{office.url}/?searchtags=neu"
    Browser(office, home, SCREENS, size=(1200, 900), locale="de_DE", zoom=-1).work("Shaarli 0.12")
