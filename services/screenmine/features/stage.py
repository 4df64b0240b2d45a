"""Learns an activity's form, and reads it into the extended log."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from screenmine.features import columns, covers, drawn, extractors, forms, logged, papers, parts, visits
from screenmine.features.fields import Content
from screenmine.features.locating import locate
from screenmine.features.pages import Page, Wording
from screenmine.layout.elements import INPUTS
from screenmine.layout.labels import fold
from screenmine.layout.templates import checksum
from screenmine.v1.fields_pb2 import Extraction, Form
from screenmine.v1.log_pb2 import EVENT_TYPE_SCROLL, Event, Log
from screenmine.v1.process_pb2 import Discovery, Visit
from screenmine.v1.screen_pb2 import Screen
from screenmine.v1.table_pb2 import Column, Observation, Table

LAYOUT_VISITS = 50
"""So many visits, spread over the log, show where a screen's fields are."""
VALUE_VISITS = 400
"""So many show what values they take."""


class Seen(NamedTuple):
    """A visit, with all of its stay on the screen so far."""

    observation: Observation
    events: list[Event]
    covered: set[int]
    """The rows whose screenshots show an open menu."""
    choice: Event | None
    """The event that enacts a branch, if a decision is due."""
    pick: Event | None
    """The event that picks the record from a list. The screenshots before it are left out."""
    top: Event | None = None
    """One that shows the top of that list, if the operator scrolled from there."""


def apply(form: Form, discovery: Discovery, log: Log, screens: Mapping[str, Screen]) -> Table:
    return _apply(form, list(_stays(form.activity, discovery, log)), log, screens, {})


def extract(
    activity: str, discovery: Discovery, log: Log, screens: Mapping[str, Screen], method: str = "fields"
) -> Extraction:
    """Fits a form and then applies it, without finding the fields of any visit twice."""
    stays = list(_stays(activity, discovery, log))
    form, read = _fit(activity, discovery, stays, log, screens, method)
    return Extraction(form=form, table=_apply(form, stays, log, screens, read))


def _fit(
    activity: str,
    discovery: Discovery,
    stays: Sequence[Seen],
    log: Log,
    screens: Mapping[str, Screen],
    method: str,
) -> tuple[Form, dict[int, dict[str, Content]]]:
    form = Form(activity=activity, method=method or "fields")
    sample = _spread(range(len(stays)), VALUE_VISITS)
    if form.method not in papers.EXTRACTORS:
        last = (_shown(stays[number], screens)[-1:] for number in _spread(sample, LAYOUT_VISITS))
        form.joined_captions.extend(parts.joined_captions([screen for each in last for _, screen in each]))
    pages_of = _Pages(form, screens)
    laid_out = (
        {}
        if form.method in papers.EXTRACTORS
        else {number: pages_of(stays[number]) for number in _spread(sample, LAYOUT_VISITS)}
    )
    # Of the visits that share a stay, the last has all of its pages.
    by_stay = {pages[0].event.row: (stays[number], pages) for number, pages in laid_out.items() if pages}
    seen = [[*pages_of.top(stay), *pages] for stay, pages in by_stay.values()]
    captions = forms.learn(form, seen) if seen else {}
    regions = drawn.learn(form, discovery, log, screens)

    reader = _Reader(form, log, screens)
    read = {number: reader(stays[number], laid_out.get(number)) for number in sample}
    if form.method == "positions":
        reader.known = {key for contents in read.values() for key in contents}
        read = {number: reader(stays[number]) for number in sample}
    samples = defaultdict(list)
    for contents in read.values():
        for key, content in contents.items():
            samples[key].append(content)
    for key in logged.known_too_late(log, discovery, activity):
        samples.pop(key, None)
    screen = next(each for each in discovery.process.activities if each.id == activity)
    controls = set(screen.controls)
    for key in [
        key
        for key, each in samples.items()
        if key.startswith(("slot", "spot")) and _holds_controls(each, controls)
    ]:
        del samples[key]
    namer = forms.Namer(form, screen.name, [page for pages in seen for page in pages], captions)
    named = namer.fields(samples, len(sample), any(stay.choice for stay in stays))
    for field in (*drawn.fields(regions, samples), *named):
        form.probes.extend(extractors.fit(field, samples[field.key], papers.EXTRACTORS.get(form.method)))
    if seen:
        covers.learn(form, [page for pages in seen for page in pages], samples)
    return form, read


def _holds_controls(contents: Sequence[Content], controls: set[int]) -> bool:
    """Which of the buttons is found in a place depends on which the pointer hides."""
    texts = [
        each.text
        for content in contents
        for each in content.elements
        if each.type not in INPUTS and each.text
    ]
    return 2 * sum(checksum(fold(text)) in controls for text in texts) > len(texts) and len(set(texts)) > 1


def _apply(
    form: Form,
    stays: Sequence[Seen],
    log: Log,
    screens: Mapping[str, Screen],
    read: Mapping[int, dict[str, Content]],
) -> Table:
    table = Table(observations=[stay.observation for stay in stays])
    table.columns.extend(Column(feature=probe.feature) for probe in form.probes)
    reader = _Reader(form, log, screens, wary=not read)
    for start in range(0, len(stays), VALUE_VISITS):  # A batch at a time, to bound the memory.
        batch = enumerate(stays[start : start + VALUE_VISITS], start)
        contents = [read[number] if number in read else reader(stay) for number, stay in batch]
        for column, probe in zip(table.columns, form.probes, strict=True):
            columns.extend(column, probe, contents)
    return table


class _Reader:
    """Gives the content of every field on one visit."""

    def __init__(self, form: Form, log: Log, screens: Mapping[str, Screen], wary: bool = False) -> None:
        """A `wary` reader looks out for covers that the mined screenshots never had."""
        self._wary = wary
        self._form, self._log, self._screens = form, log, screens
        self._wording, self._pages = Wording(form.anchors), _Pages(form, screens)
        self._located = lru_cache(maxsize=16)(self._locate)
        self.known = {probe.field for probe in form.probes}

    def __call__(self, stay: Seen, pages: list[Page] | None = None) -> dict[str, Content]:
        form, cells = self._form, logged.contents(self._log, stay.events, stay.choice)
        if form.method in papers.EXTRACTORS:
            shown = _shown(stay, self._screens)
            return cells | (papers.locate(*shown[-1], form.method, self.known) if shown else {})
        pages = self._pages(stay) if pages is None else pages
        for page in pages:
            if len(page.found) != len(form.anchors):
                page.align(self._wording)
        return cells | (visits.merge(pages, self._located, stay.choice, stay.pick) if pages else {})

    def _locate(self, page: Page) -> dict[str, Content]:
        return (
            covers.in_view(self._form, page, locate(self._form, page))
            if self._wary
            else locate(self._form, page)
        )


def _stays(activity: str, discovery: Discovery, log: Log) -> Iterator[Seen]:
    repeating = {point.id for point in discovery.process.decision_points if point.repeats}
    for case in discovery.cases:
        rows: list[int] = []
        pick, top, covered = None, None, {row for visit in case.visits for row in visit.under_menu}
        for before, visit in pairwise([Visit(), *case.visits]):
            if visit.activity != activity:
                continue
            passed = before.decision in repeating and visit.rows[0] != before.rows[-1]
            if (
                (before.activity, before.record) != (activity, visit.record)
                or passed
                or not _is_shown(log, visit)
            ):
                rows, pick, top = [], None, None
            rows = list(dict.fromkeys([*rows, *visit.rows]))
            if visit.HasField("picked"):
                looks = (log.events[row] for row in rows[: rows.index(visit.picked)])
                top = next((each for each in looks if each.type == EVENT_TYPE_SCROLL), None)
                rows, pick = rows[rows.index(visit.picked) :], log.events[visit.picked]
            events = [log.events[row] for row in rows]
            observation = Observation(row=rows[-1], branch=visit.branch, case=case.id)
            yield Seen(observation, events, covered, events[-1] if visit.decision else None, pick, top)


def _is_shown(log: Log, visit: Visit) -> bool:
    return bool(log.events[visit.rows[0]].screenshot)


def _shown(stay: Seen, screens: Mapping[str, Screen]) -> list[tuple[Event, Screen]]:
    clear = (event for event in stay.events if event.row not in stay.covered)
    return [(event, screen) for event in clear if (screen := screens.get(event.screenshot)) and screen.types]


class _Pages:
    """The pages of each visit. Those of a stay with several choices are made and searched only once."""

    def __init__(self, form: Form, screens: Mapping[str, Screen]) -> None:
        self._joined, self._screens, self._last = set(form.joined_captions), screens, dict[int, Page]()

    def __call__(self, stay: Seen) -> list[Page]:
        shown = visits.telling(_shown(stay, self._screens), stay.pick)
        self._last = {
            event.row: self._last.get(event.row) or Page(event, screen, self._joined)
            for event, screen in shown
        }
        return [page for page in self._last.values() if page.elements]

    def top(self, stay: Seen) -> list[Page]:
        """It shows the list's heads, and nothing of the record."""
        screen = stay.top and self._screens.get(stay.top.screenshot)
        return [Page(stay.top, screen, self._joined)] if stay.top and screen and screen.types else []


def _spread(numbers: Sequence[int], count: int) -> list[int]:
    return (
        [numbers[at * len(numbers) // count] for at in range(count)]
        if len(numbers) > count
        else list(numbers)
    )
