"""The web pages: the report, and the private page of all cases."""

from collections.abc import Callable, Mapping

from screenmine.report import chapters, dmn, figures, instructions, markup, overview, steps
from screenmine.report.exhibits import Exhibitor
from screenmine.report.findings import Findings
from screenmine.report.gallery import Gallery, Picture
from screenmine.report.privacy import Censor
from screenmine.report.rulebook import Rulebook
from screenmine.v1.process_pb2 import Case
from screenmine.v1.report_pb2 import Summary

PLAYED_EXCEPTIONS = 10
"""So many of a decision's exceptions can be stepped through in the report. `private/cases.html` has all."""


def report(
    findings: Findings,
    books: Mapping[str, Rulebook],
    summary: Summary,
    screenshot: Callable[[str], bytes],
    private: bool = False,
) -> bytes:
    """One file with all of its pictures, styles and scripts.

    The `private` one shows the recording's own files where it can.
    """
    censor = Censor(findings)
    gallery = Gallery(findings, censor, linked=private and bool(findings.options.screenshots_url))
    written: dict[str, chapters.Chapter] = {}
    routines = []
    for name, part in findings.routines.items():
        told = [one for one in part.decisions if one.explained or one.id not in findings.detours]
        for decision in (one for one in told if one.id not in written):
            table = findings.tables[decision.id]
            book, exhibitor = (
                books.get(decision.id) or Rulebook([], table),
                Exhibitor(findings, censor, gallery, table),
            )
            written[decision.id] = chapters.write(len(written) + 1, name, decision, book, exhibitor)
        routines.append(overview.write(name, part, books, [written[one.id] for one in told]))

    titles = {
        way.sample.id: f"{routine.name}: variant {number}" if routines[1:] else f"Variant {number}"
        for routine in routines
        for number, way in enumerate(routine.variants, 1)
    }
    portraits = _portraits(findings, gallery, [findings.cases[case] for case in titles])
    for book in books.values():
        for exception in list(book.exceptions.values())[:PLAYED_EXCEPTIONS]:
            titles.setdefault(exception.seen.case, "Exception")
    plays = [
        {
            "name": f"{title}, case {case}",
            "steps": steps.covered(findings, books, censor, gallery, findings.cases[case]),
        }
        for case, title in titles.items()
    ]
    return markup.page(
        "report.html.j2",
        ["page.js", "player.js", "savings.js"],
        private=private,
        findings=findings,
        summary=summary,
        routines=routines,
        chapters=written,
        activities=figures.of_activities(findings),
        portraits=portraits,
        label=overview.LABEL,
        variables=dmn.input_variables(books),
        plays=plays,
        played=titles,
        instructions={
            name: [
                (step, gallery.like(step.example.row) if step.example.row in findings.screens else None)
                for step in instructions.of_routine(findings, name)
            ]
            for name in findings.routines
        },
        pictures=gallery.develop(screenshot),
    )


def all_cases(findings: Findings, books: Mapping[str, Rulebook]) -> bytes:
    """A page that steps through every case, on the recording's own files."""

    def name(case: Case) -> str:
        routine = [findings.routine_of(case)] * (len(findings.routines) > 1)
        exception = ["EXCEPTION"] * bool(figures.exceptions_in(case, books))
        return " · ".join(
            [f"Case {case.id}", *routine, *(one.branch for one in findings.choices(case)), *exception]
        )

    plays = [
        {"name": name(case), "steps": steps.uncovered(findings, books, case)}
        for case in findings.discovery.cases
    ]
    return markup.page("cases.html.j2", ["page.js", "player.js"], findings=findings, plays=plays)


def _portraits(findings: Findings, gallery: Gallery, samples: list[Case]) -> dict[str, Picture]:
    """One picture of each activity, from a sample case where that shows it, so that it serves twice."""
    rows: dict[str, int] = {}
    for case in [*samples, *findings.discovery.cases]:
        for visit in case.visits:
            for row in filter(findings.screens.__contains__, visit.rows):
                rows.setdefault(visit.activity, row)
    return {activity: gallery.like(row) for activity, row in rows.items()}
