"""A support agent works through a ticket queue."""

from datetime import timedelta

from benchmarks.routines.browser import Browser, chromium
from benchmarks.routines.recording import Plan, Recording

DESCRIPTION = (
    "A support agent works through a persistent ticket queue in a dark German web application at 125% zoom, "
    "five tickets a day. A ticket's heading is its subject. The agent reads the message, scrolls down to the "
    "due date, picks an action from a menu and confirms it in a modal dialog. A recorded case has a 3% "
    "chance of a slip and a 10% chance of being interrupted by a chat. Fresh cases have neither."
)
RULE = "The message mentions 'Kündigung': forward; else 'Fällig am' has passed: escalate; else reply."
BRANCHES = ["forward", "escalate", "reply"]
NOTES = ["Bitte übernehmen", "Siehe Verlauf", "Kunde wartet auf Rückmeldung", "Daten sind geprüft"]


def record(plan: Plan) -> None:
    with chromium(1600, 900, "de_DE") as browser:
        operator = Recording(plan, browser, "Chromium")
        first = operator.dice.randrange(40_000, 80_000)
        queue = list(range(first, first + 39, 3))
        operator.run(lambda: _work(operator, browser, queue), DESCRIPTION, "action", RULE)


def _work(operator: Recording, browser: Browser, queue: list[int]) -> None:
    def show(activity: str, **data: object) -> None:
        browser.show(f"helpdesk-{activity}.html", now=operator.now, **data)
        operator.activity = None if activity == "chat" else activity

    dice = operator.dice
    if operator.case % 5 == 0:
        operator.now += timedelta(days=3 if operator.now.weekday() == 4 else 1)
    ticket = dice.choice(queue[:5])
    show("queue", queue=queue)
    operator.point(f"#t{ticket}")
    queue.append(queue[-1] + dice.randint(1, 6))
    queue.remove(ticket)

    if not operator.fresh and operator.chance(0.1):
        show("chat", ticket=ticket)
        operator.point("textarea")
        operator.keys(dice.choice(["Bin dabei", "Komme gleich", "Passt, danke"]))

    leaving, overdue = operator.chance(0.3), operator.chance(0.5)
    due = operator.now + timedelta(days=dice.randint(1, 8) * (-1 if overdue else 1))
    show("ticket", ticket=ticket, leaving=leaving, due=due)
    operator.point(".message", "scroll")
    operator.point("#actions")
    right = "forward" if leaving else "escalate" if overdue else "reply"
    branch = operator.decide(right, operator.slip(right, BRANCHES, 0.03))
    operator.point(f"#to-{branch}")

    operator.activity = branch
    operator.point(f"#{branch} textarea")
    operator.keys(dice.choice(NOTES))
    operator.point(f"#{branch} .primary")
