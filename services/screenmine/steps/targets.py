"""Learns what a step clicks on, and finds that again wherever the window stands and whatever its zoom."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from math import hypot
from statistics import median

from screenmine.layout import Box, Element
from screenmine.layout.elements import INPUTS, SWITCHES, WORDED, centre, distance
from screenmine.layout.labels import label
from screenmine.layout.templates import checksum
from screenmine.steps.sights import Point, Sight, distinct, overlap
from screenmine.v1.steps_pb2 import Landmark, Target

STEADY_SHARE = 0.7
"""A landmark stands at its distance from this share of the clicks. The rest is misread or scrolled away."""
LANDMARKS = 4
NEAR_LABELS = 12
"""So many of the labels round each click are tried as landmarks."""
SLACK_EMS = (1.0, 0.4)
"""How far a target may lie from where a landmark puts it, across and down."""
STRETCH = (0.35, 0.12)
"""The share of its distance by which that grows: a page's width follows its window more than the zoom."""
CLICK_EMS = (8.0, 1.2)
"""How far from the middle of a control people click."""
ACROSS_COST = 0.1
"""A label in the target's own line moves with it, so a distance across counts for little."""

_ICON_LETTER = re.compile(r"^\S ?(?=[A-Z][a-z])")

type Example = tuple[Sight, Point]


def fit(kind: str, name: str, examples: Sequence[Example]) -> Target:
    target = Target(kind=kind, name=name, words=checksum(label(name)) if kind == "words" else 0)
    target.twin = any(len(list(distinct(sight.labelled.get(target.words, [])))) > 1 for sight, _ in examples)
    offsets: dict[int, list[Point]] = defaultdict(list)
    for sight, point in examples:
        nearest = {
            key: min((_offset(sight, each, point) for each in alike), key=_cost)
            for key, alike in sight.labelled.items()
        }
        for key in sorted(nearest.keys() - {target.words}, key=lambda key: (_cost(nearest[key]), key))[
            :NEAR_LABELS
        ]:
            offsets[key].append(nearest[key])
    steady = []
    for key, seen in offsets.items():
        middle = median(right for right, _ in seen), median(down for _, down in seen)
        agreeing = sum(_is_within(middle, each, CLICK_EMS) for each in seen)
        if agreeing >= max(2, STEADY_SHARE * len(examples)):
            steady.append(Landmark(label=key, right=middle[0], down=middle[1]))
    target.landmarks.extend(sorted(steady, key=lambda each: _cost((each.right, each.down)))[:LANDMARKS])
    return target


def find(target: Target, sight: Sight) -> list[Box]:
    """Where the target is. Several boxes mean that it is ambiguous."""
    candidates = list(
        distinct([each for each in _of_kind(target, sight) if each.enabled or target.kind != "words"])
    )
    if target.kind == "words" and not target.twin and len(candidates) == 1:
        return [candidates[0].box]
    if target.kind == "words" and not target.landmarks:
        return [each.box for each in candidates] if len(candidates) > 1 else []
    places = [_places(each, sight) for each in target.landmarks]
    votes: Counter[Box] = Counter()
    for element in candidates:
        agreed = [
            any(_is_at(element, place, landmark, sight.em) for place in own)
            for landmark, own in zip(target.landmarks, places, strict=True)
        ]
        # What has no words of its own is known by its caption, which is the nearest landmark.
        if any(agreed) and (target.kind == "words" or (agreed[0] and 2 * sum(agreed) >= len(agreed))):
            votes[element.box] = sum(agreed)
    if not votes and target.kind in ("input", "switch"):
        return _undetected(target, sight)
    return [box for box, count in votes.items() if count == max(votes.values())]


def is_checked(sight: Sight, box: Box) -> bool | None:
    """None where no switch is detected."""
    states = [each.checked for each in sight.elements if each.type in SWITCHES and overlap(each.box, box)]
    return any(states) if states else None


def _of_kind(target: Target, sight: Sight) -> list[Element]:
    match target.kind:
        case "words":
            # A button that lights up may pass for an input.
            return [each for each in sight.elements if each.type in WORDED and _says(each.text, target.words)]
        case "input":
            return [each for each in sight.elements if each.type in INPUTS]
        case "switch":
            return [each for each in sight.elements if each.type in SWITCHES]
        case "icon":
            return [each for each in sight.elements if not each.text]
    return [each for each in sight.elements if each.text]


def _says(text: str, words: int) -> bool:
    """A button's icon may be read as a letter before its words, as in `HSave`."""
    return any(checksum(label(each)) == words for each in (text, _ICON_LETTER.sub("", text)))


def _undetected(target: Target, sight: Sight) -> list[Box]:
    """A pale input or box may not be detected. It is a place without text in its caption's line.

    Most landmarks must agree on it, and the one that is nearest across says just where.
    """
    if not target.landmarks or abs(target.landmarks[0].down) > CLICK_EMS[1] / 2:
        return []
    boxes, half = [], sight.em / 2
    for x, y in _places(target.landmarks[0], sight):
        agreeing = {
            (abs(landmark.right), landmark.label): place[0]
            for landmark in target.landmarks
            for place in _places(landmark, sight)
            if _agrees(landmark, ((place[0] - x) / sight.em, (place[1] - y) / sight.em), CLICK_EMS)
        }
        x = agreeing[min(agreeing)]
        is_free = not any(sight.layout.elements[at].text for at in sight.layout.near((x, y), half))
        if 2 * len(agreeing) > len(target.landmarks) and is_free and x < sight.screen.width:
            boxes.append((round(x - half), round(y - half), round(x + half), round(y + half)))
    return boxes


def _agrees(landmark: Landmark, away: Point, slack: Point) -> bool:
    usual = landmark.right, landmark.down
    return _is_within(usual, (usual[0] + away[0], usual[1] + away[1]), slack)


def _offset(sight: Sight, element: Element, point: Point) -> Point:
    return (point[0] - element.box[0]) / sight.em, (point[1] - centre(element.box)[1]) / sight.em


def _places(landmark: Landmark, sight: Sight) -> list[Point]:
    return [
        (each.box[0] + landmark.right * sight.em, centre(each.box)[1] + landmark.down * sight.em)
        for each in sight.labelled.get(landmark.label, ())
    ]


def _cost(offset: Point) -> float:
    return hypot(ACROSS_COST * offset[0], offset[1])


def _is_within(usual: Point, offset: Point, slack: Point) -> bool:
    return all(
        abs(a - b) <= ems + share * abs(a)
        for a, b, ems, share in zip(usual, offset, slack, STRETCH, strict=True)
    )


def _is_at(element: Element, place: Point, landmark: Landmark, em: float) -> bool:
    if checksum(label(element.text)) == landmark.label:
        return False
    (x, y), (middle, level) = place, centre(element.box)
    away = distance(element.box, (x, level)) / em, distance(element.box, (middle, y)) / em
    return _agrees(landmark, away, SLACK_EMS)
