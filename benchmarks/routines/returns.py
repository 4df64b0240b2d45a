"""A web shop's agent refunds returns, or passes them on to be checked."""

from benchmarks.routines.browser import Browser, chromium, pages
from benchmarks.routines.recording import Plan, Recording

DESCRIPTION = (
    "An agent handles a web shop's returns in a dark Italian web application (Fomantic, 1366x768): opens a "
    "return from the list, looks at its articles, and presses one of two buttons, which both lead back to "
    "the list. The flag is shown in the list alone, beside other icons. A recorded case has a 3% chance of "
    "a slip and a 10% chance of being interrupted by a news page. Fresh cases have neither."
)
RULE = "The row clicked in the list has a flag, or the tab 'Reclami' counts more than 0: check; else refund."


def record(plan: Plan) -> None:
    with chromium(1366, 768, "it_IT", "fomantic-ui-css/semantic.min.css") as browser:
        operator = Recording(plan, browser, "Firefox")
        queue = list(range(5200, 5233, 3))
        numbers = range(queue[0], queue[-1] + 6 * (plan.cases + plan.fresh))
        flagged = {number for number in numbers if operator.chance(0.3)}
        operator.run(lambda: _work(operator, browser, queue, flagged), DESCRIPTION, "refund", RULE)


def _work(operator: Recording, browser: Browser, queue: list[int], flagged: set[int]) -> None:
    listed = list(queue)
    number = operator.take(queue, 7)
    complaints = operator.dice.randint(1, 4) if operator.chance(0.33) else 0
    facts = {"record": number, "queue": listed, "flagged": flagged, "complaints": complaints}
    show = pages(operator, browser, "returns.html", **facts)

    show("list")
    operator.point(f"#r{number}")
    if not operator.fresh and operator.chance(0.1):
        show("summary")
        operator.point(".chrome span + span")
        show("aside")
        operator.point(".chrome span")
    show("summary")
    operator.point("#articles")
    show("articles")
    right = "check" if number in flagged or complaints else "refund"
    operator.point("#" + operator.decide(right, operator.slip(right, ["check", "refund"], 0.03)))
