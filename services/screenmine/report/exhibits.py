"""A condition's evidence as pictures: the element marked on its screen, and enlarged."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from screenmine.layout import Box
from screenmine.layout.elements import distance, enclosing
from screenmine.report.findings import Findings
from screenmine.report.gallery import Gallery, Picture
from screenmine.report.privacy import Censor, as_box, words_in
from screenmine.v1.decision_pb2 import Condition, Evidence
from screenmine.v1.table_pb2 import Feature, Table

CLOSE_UP_SHARE, CLOSE_UP_ASPECT = 0.3, 3.6
"""A close-up's least width as a share of the screen's height, and its width over its height."""

PADDING = 1.25
"""How much larger a close-up is than the element with its caption."""


@dataclass(frozen=True)
class Shot:
    """One marked element."""

    activity: str
    box: Box
    close_up: Picture
    whole: Picture | None


@dataclass(frozen=True)
class Example:
    """One case: one shot, or two for a comparison."""

    case: str
    branch: str
    shots: Sequence[Shot]


@dataclass(frozen=True)
class Exhibit:
    condition: Condition
    feature: Feature
    holding: Sequence[Example]
    failing: Sequence[Example]


@dataclass(frozen=True)
class Exhibitor:
    """Orders the pictures for the conditions of one decision."""

    findings: Findings
    censor: Censor
    gallery: Gallery
    table: Table

    def exhibit(self, condition: Condition, in_full: bool) -> Exhibit:
        """One close-up from each side; `in_full`, with its whole screen, and with close-ups of more cases."""
        feature = next(one.feature for one in self.table.columns if one.feature.id == condition.feature)
        most = (3 if len(feature.sources) < 2 else 2) if in_full else 1
        sides: dict[bool, list[Example]] = {True: [], False: []}
        for (case, holds), evidence in groupby(condition.evidence, lambda one: (one.case, one.holds)):
            if len(examples := sides[holds]) < most:
                branch = next(seen.branch for seen in self.table.observations if seen.case == case)
                shots = [self._shot(one, feature, in_full and not examples) for one in evidence]
                examples.append(Example(case, branch, shots))
        return Exhibit(condition, feature, sides[True], sides[False])

    def _shot(self, evidence: Evidence, feature: Feature, with_whole: bool) -> Shot:
        row, box = evidence.row, as_box(evidence.box)
        tested = self.censor.tested(row, box, feature)
        close_up = self.gallery.picture(row, tested, self._frame(row, box, feature))
        whole = self.gallery.picture(row, tested) if with_whole else None
        return Shot(self.findings.activity_at(row).name, box, close_up, whole)

    def _frame(self, row: int, box: Box, feature: Feature) -> Box:
        """The part of the screen that shows the element, with its caption if that is near."""
        screen = self.findings.screens[row]
        least = CLOSE_UP_SHARE * screen.height
        middle = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
        names = [words_in(source.caption) for source in feature.sources if source.caption]
        captions = [one.box for one in self.censor.wording(row) if words_in(one.text) in names]
        caption = min(captions, key=lambda one: distance(one, middle), default=box)
        left, top, right, bottom = enclosing([box, caption]) if distance(caption, middle) < least else box

        width = max(least, PADDING * (right - left), PADDING * CLOSE_UP_ASPECT * (bottom - top))
        left, right = _span((left + right) / 2, width, screen.width)
        top, bottom = _span((top + bottom) / 2, width / CLOSE_UP_ASPECT, screen.height)
        return left, top, right, bottom


def _span(middle: float, length: float, limit: int) -> tuple[int, int]:
    """A stretch round a point, moved and cut to lie between 0 and the limit."""
    whole = min(max(round(length), 1), limit)
    start = min(max(round(middle - whole / 2), 0), limit - whole)
    return start, start + whole
