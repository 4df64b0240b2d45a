"""A recruiter screens applicants on a board of cards."""

from benchmarks.routines.browser import Browser, chromium, pages
from benchmarks.routines.recording import Plan, Recording

DESCRIPTION = (
    "A recruiter screens applicants on a Danish board of cards (Bulma, 1600x900 at 125%): opens a card from "
    "the first column in a side panel, turns to its second tab, and presses one of three buttons. Two open "
    "dialogs; the third leads straight back to the board, where the card has moved. Three star ratings "
    "stand together, and one of them decides. A recorded case has a 3% chance of a slip."
)
RULE = (
    "'Faglig vurdering' has fewer than 3 stars: reject; else the bar 'Dokumenter' is not full: remind; "
    "else invite."
)
BRANCHES = ["reject", "remind", "invite"]
FEWEST_STARS = 3


def record(plan: Plan) -> None:
    with chromium(1600, 900, "da_DK", "bulma/css/bulma.min.css") as browser:
        operator = Recording(plan, browser, "Google Chrome")
        queue = list(range(800, 815, 3))
        columns = {branch: [100 * n + card for card in range(2 + n)] for n, branch in enumerate(BRANCHES)}
        operator.run(lambda: _work(operator, browser, queue, columns), DESCRIPTION, "screening", RULE)


def _work(operator: Recording, browser: Browser, queue: list[int], columns: dict[str, list[int]]) -> None:
    dice, listed = operator.dice, list(queue)
    applicant, stars = operator.take(queue, 3), dice.choice([1, 2, 2, 3, 3, 4, 4, 5, 5])
    progress = dice.choice([25, 50, 75, 100, 100, 100])
    facts = {"record": applicant, "queue": listed, "columns": columns, "stars": stars, "progress": progress}
    show = pages(operator, browser, "hiring.html", **facts)

    show("board")
    operator.point(f"#r{applicant}")
    show("profile")
    operator.point("#assessment")
    show("assessment")
    right = "reject" if stars < FEWEST_STARS else "remind" if progress < 100 else "invite"
    branch = operator.decide(right, operator.slip(right, BRANCHES, 0.03))
    operator.point(f"#{branch}")
    if branch != "remind":
        show(branch)
        operator.point("#send")
    columns[branch] = [applicant, *columns[branch]][: dice.randint(3, 5)]
