"""An assistant sorts a shared mailbox."""

from benchmarks.routines.browser import Browser, chromium, pages
from benchmarks.routines.recording import Plan, Recording

DESCRIPTION = (
    "An assistant sorts a shared mailbox in a French three-pane mail client (1600x900): opens a message in "
    "the reading pane, opens its sender's card, closes it, and presses one of three unlabelled icons in the "
    "tool bar. They lead to a dialog, or to a reply or a forward in the reading pane. The banner has a box "
    "only where it is shown, and a grey one means nothing. A calendar interrupts 12% of the recorded cases, "
    "at any of three places. No slips."
)
RULE = (
    "The banner 'Expéditeur non vérifié' is shown: report; else the country in the sender's address is not "
    "France: forward; else reply."
)
ABROAD = ["Belgique", "Suisse", "Luxembourg"]


def record(plan: Plan) -> None:
    with chromium(1600, 900, "fr_FR", pointer=True) as browser:
        operator = Recording(plan, browser, "Courrier")
        queue = list(range(300, 330, 3))
        operator.run(lambda: _work(operator, browser, queue), DESCRIPTION, "sorting", RULE)


def _work(operator: Recording, browser: Browser, queue: list[int]) -> None:
    dice, listed = operator.dice, list(queue)
    message, unverified = operator.take(queue, 5), operator.chance(0.25)
    country = dice.choice(ABROAD) if operator.chance(0.45) else "France"
    facts = {"record": message, "queue": listed, "unverified": unverified, "country": country}
    show = pages(operator, browser, "mailroom.html", **facts)
    pause = dice.randrange(3) if not operator.fresh and operator.chance(0.12) else None

    for step, (page, target) in enumerate(
        [("inbox", f"#r{message}"), ("message", "#from"), ("card", "#close")]
    ):
        show(page)
        if step == pause:
            operator.point("#calendar")
            show("aside")
            operator.point("#mail")
            show(page)
        operator.point(target)
    show("message")
    branch = operator.decide("report" if unverified else "reply" if country == "France" else "forward")
    operator.point(f"#{branch}")
    show(branch)
    if branch != "report":
        operator.keys("Bien reçu, merci." if branch == "reply" else "Pour le service export.")
    operator.point("#send")
