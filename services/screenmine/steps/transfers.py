"""Traces an entered value to its origin, and makes it anew for another case."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from statistics import mode
from typing import NamedTuple

from screenmine.layout.labels import fold
from screenmine.logs import passwords
from screenmine.steps import changes, sources
from screenmine.steps.changes import Change
from screenmine.steps.deeds import Deed, Moment
from screenmine.steps.sources import Field, Shown
from screenmine.v1.screen_pb2 import Mark
from screenmine.v1.steps_pb2 import Cut, Entry, Piece, ShownField

FOUND_SHARE = 0.6
"""An origin is named if it gives this share of the values. OCR may misread both ends of a transfer."""
SURE_SHARE = 0.9
"""A value is fixed, or fit for a robot to enter, if its origin gives this share."""
FEWEST_CASES = 3
TRIED_CASES, TRIED_FIELDS = 8, 16
"""So many cases propose fields and changes, and so many fields are then tried on all cases."""
MOST_PIECES = 24
EVIDENCE_CASES = 3
SHARED_LETTERS = 3
"""A field is tried if it has so many letters or digits in a row in common with the value."""


class _Use(NamedTuple):
    """A changed field, and what that gives in each case."""

    field: Field
    change: Change
    shown: Sequence[Shown | None]
    texts: Sequence[str | None]


def trace(deeds: Sequence[Deed], taken: Sequence[Mapping[str, str]], explained: Sequence[str]) -> Entry:
    """`taken` holds the branches of each deed's case, by decision."""
    if any(passwords.named_in(each.name) for each in deeds) or _is_masked(deeds):
        return Entry(origin="secret")
    pairs = [(deed, branches) for deed, branches in zip(deeds, taken, strict=True) if deed.value]
    deeds, taken = [deed for deed, _ in pairs], [branches for _, branches in pairs]
    if len(deeds) < FEWEST_CASES:
        return Entry(origin="unexplained", cases=len(deeds))
    enacted = mode(each.decision for each in deeds)
    by_rule = [_by_branch(decision, deeds, taken) for decision in explained]
    found = [
        *(each for each in by_rule if each.decision == enacted),
        _of_fields(deeds),
        *(each for each in [_constant(deeds), *by_rule] if each.support >= SURE_SHARE * len(deeds)),
        *[_by_branch(enacted, deeds, taken)] * bool(enacted),
    ]
    entry = next(
        (each for each in found if each.support >= FOUND_SHARE * len(deeds)), Entry(origin="unexplained")
    )
    entry.cases = len(deeds)
    return entry


def made(piece: Piece, moments: Sequence[Moment]) -> tuple[str | None, Shown | None]:
    """The piece's text in a case, and the field as it was read."""
    if not piece.HasField("field"):
        return piece.text, None
    shown = sources.read(Field(piece.field.activity, piece.field.side, piece.field.label), moments)
    cuts = tuple((each.separator, each.part, each.rest) for each in piece.cuts)
    change = Change(cuts, piece.letter_case, tuple(piece.number), tuple(piece.date))
    return change(shown.text) if shown else None, shown


def _is_masked(deeds: Sequence[Deed]) -> bool:
    """Whether what is typed never shows on the screen, as a password does not."""
    typed = [each for each in deeds if each.value and each.moment.sight and each.verb == "enter"]
    return bool(typed) and not any(each.echo for each in typed) and not any(each.decision for each in typed)


def _constant(deeds: Sequence[Deed]) -> Entry:
    [(value, count)] = Counter(each.value for each in deeds).most_common(1)
    return Entry(origin="constant", pieces=[Piece(text=value)], support=count)


def _by_branch(decision: str, deeds: Sequence[Deed], taken: Sequence[Mapping[str, str]]) -> Entry:
    entry = Entry(origin="decision", decision=decision)
    pairs = Counter((branches.get(decision), deed.value) for deed, branches in zip(deeds, taken, strict=True))
    for (branch, value), count in pairs.most_common():
        if branch and branch not in entry.by_branch and count > 1:
            entry.by_branch[branch] = value
            entry.support += count
    return entry


def _of_fields(deeds: Sequence[Deed]) -> Entry:
    """Builds the values from the left, each time by the piece that fits the most of them."""
    uses, left, pieces = _uses(deeds), dict(enumerate(each.value for each in deeds)), list[_Use | str]()
    while 2 * sum(map(bool, left.values())) > len(left) and len(pieces) < MOST_PIECES:
        [(letter, count)] = Counter(rest[:1] for rest in left.values() if rest).most_common(1)
        use = max(uses, key=lambda use: _merit(use, left), default=None)
        fitting = _fitting(use, left) if use else {}
        if use and len(fitting) >= max(FOUND_SHARE * len(deeds), SURE_SHARE * count):
            # Of fields that hold the same, one with a caption tells a reader more.
            alike = (each for each in uses if _fitting(each, left).items() >= fitting.items() and _name(each))
            pieces.append(use if _name(use) else max(alike, key=lambda each: _merit(each, left), default=use))
            left = fitting
        else:
            pieces.append(letter)
            left = {at: rest[1:] for at, rest in left.items() if rest[:1] == letter}
        if len(left) < FOUND_SHARE * len(deeds):
            return Entry()
    used = [each for each in pieces if isinstance(each, _Use)]
    right = [at for at, rest in left.items() if not rest]
    if not used:
        return Entry()
    entry = Entry(
        origin="copy" if pieces == used[:1] and used[0].change == Change() else "change", support=len(right)
    )
    for piece in pieces:
        if isinstance(piece, _Use):
            entry.pieces.append(_piece(piece))
        elif entry.pieces and entry.pieces[-1].text:
            entry.pieces[-1].text += piece
        else:
            entry.pieces.add(text=piece)
    for at in right[:EVIDENCE_CASES]:
        read = dict.fromkeys(each.shown[at] for each in used)
        entry.evidence.extend(Mark(row=each.row, box=each.box) for each in read if each)
        echo = deeds[at].echo
        entry.evidence.add(row=deeds[at].moment.action.view.event.row, box=echo.box if echo else None)
    return entry


def _fitting(use: _Use, left: Mapping[int, str]) -> dict[int, str]:
    """What is left of each value that starts with the use's text."""
    return {
        at: rest[len(text) :]
        for at, rest in left.items()
        if (text := use.texts[at]) and rest.startswith(text)
    }


def _merit(use: _Use, left: Mapping[int, str]) -> tuple[int, float, int]:
    letters = sum(len(left[at]) - len(rest) for at, rest in _fitting(use, left).items())
    return letters, -use.change.cost, -sources.SIDES.index(use.field.side)


def _uses(deeds: Sequence[Deed]) -> list[_Use]:
    tried = range(0, len(deeds), len(deeds) // TRIED_CASES + 1)
    counts = Counter(
        field
        for deed in (deeds[at] for at in tried)
        for field in dict.fromkeys(sources.fields(deed.earlier, partial(_is_related, deed.value)))
    )
    uses = []
    for field, count in counts.most_common(TRIED_FIELDS):
        if 3 * count < len(tried):
            break
        shown = [sources.read(field, each.earlier) for each in deeds]
        # A text that never varies is wording, and explains nothing.
        if len({each.text for each in shown if each}) < FEWEST_CASES:
            continue
        proposed = Counter(
            change for at in tried if (one := shown[at]) for change in changes.into(one.text, deeds[at].value)
        )
        uses += [
            _Use(field, change, shown, [change(each.text) if each else None for each in shown])
            for change, times in proposed.items()
            if 3 * times >= len(tried)
        ]
    return uses


def _is_related(value: str, text: str) -> bool:
    text, value = fold(text), fold(value)
    length = min(SHARED_LETTERS, len(value), len(text))
    return length > 0 and any(value[at : at + length] in text for at in range(len(value) - length + 1))


def _name(use: _Use) -> str:
    """Where the value stands in its caption's line, only the words that recur are the caption."""
    captions = [each.caption.split() for each in use.shown if each]
    counts = Counter(word for words in captions for word in set(words))
    return " ".join(word for word in mode(map(tuple, captions)) if 2 * counts[word] > len(captions)).strip(
        " :*"
    )


def _piece(use: _Use) -> Piece:
    activity, side, label = use.field
    return Piece(
        field=ShownField(activity=activity, name=_name(use), side=side, label=label),
        cuts=[Cut(separator=separator, part=part, rest=rest) for separator, part, rest in use.change.cuts],
        letter_case=use.change.letter_case,
        number=use.change.number,
        date=use.change.date,
    )
