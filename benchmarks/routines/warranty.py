"""A service desk settles warranty claims."""

from datetime import timedelta

from benchmarks.routines.browser import Browser, chromium, pages
from benchmarks.routines.recording import Plan, Recording

DESCRIPTION = (
    "A service desk settles warranty claims in an American web application (Carbon, 1600x900 at 110%): opens "
    "a claim, then its device, and picks one of three entries of a menu. Declining ends the case at once; "
    "the others lead to look-alike forms. The two dates are on different screens, written in different ways, "
    "and both lie in the past. Another entry of the menu is greyed out by chance. 8% of the recorded cases "
    "follow a look at a calendar. No slips."
)
RULE = (
    "'Failure date' is later than 'Coverage ends': decline; else the menu's 'Ship replacement' is greyed "
    "out: repair; else replace."
)


def record(plan: Plan) -> None:
    with chromium(1600, 900, "en_US", "carbon-components/css/carbon-components.min.css") as browser:
        operator = Recording(plan, browser, "Chrome")
        queue = list(range(880_410, 880_430, 2))
        operator.run(lambda: _work(operator, browser, queue), DESCRIPTION, "remedy", RULE)


def _work(operator: Recording, browser: Browser, queue: list[int]) -> None:
    dice, listed = operator.dice, list(queue)
    claim = operator.take(queue, 3)
    lapsed, stocked = operator.chance(0.33), operator.chance(0.58)
    earlier = operator.now - timedelta(days=dice.randint(70, 220))
    later = earlier + timedelta(days=dice.randint(3, 60))
    ends, failed = (earlier, later) if lapsed else (later, earlier)
    facts = {"record": claim, "queue": listed, "failed": failed, "ends": ends, "stocked": stocked}
    show = pages(operator, browser, "warranty.html", **facts)

    if not operator.fresh and operator.chance(0.08):
        show("aside")
        operator.point(".day")
        operator.point(".chrome span")
    show("list")
    operator.point(f"#r{claim}")
    show("claim")
    operator.point("#device")
    show("device")
    operator.point("#resolve")
    branch = operator.decide("decline" if lapsed else "replace" if stocked else "repair")
    operator.point(f"#to-{branch}")
    if branch != "decline":
        show(branch)
        operator.point("#reference")
        operator.keys(f"RMA-{dice.randint(10_000, 99_999)}")
        operator.point("#submit")
