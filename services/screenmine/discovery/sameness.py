"""Whether two groups of screenshots show the same screen."""

from collections import defaultdict
from itertools import product

from screenmine.discovery.groups import MAJORITY, STRAY_SHARE, Group
from screenmine.discovery.views import Label, View
from screenmine.layout.labels import Spelling

OWN_LABELS, OWN_SHARE = 3, 0.3
"""Unless their titles differ, two screens differ in so many labels, and this share of those they bring."""
OWN_CONTROLS = 2
"""The same for the labels of controls. One alone may depend on the data, as `Lock` and `Unlock` do."""
CELL_EMS = 1.5
"""Labels that are no farther apart stand in one line, or one column."""
FORM_CONTROLS = 4
"""Fewer controls than this are a section that unfolds within a screen."""
COMMON_GROUND = 2
"""So many labels that appear with both show that two groups have more in common than their application."""


def same_screen(a: Group, b: Group) -> bool:
    """Data, a banner or an optional section does not make another screen; a dialog or another title does."""
    if len(a.stable & b.stable) < min(len(a.stable), len(b.stable)) * STRAY_SHARE:
        return False
    one_is_modal = abs(a.modal / len(a.views) - b.modal / len(b.views)) > MAJORITY
    picked = _alike_ways(a, b, picked=True) > MAJORITY
    # What opens over a page is reached from that page, and so not in the way that the page is.
    siblings = picked or (bool(a.brought & b.brought) and _alike_ways(a, b) > MAJORITY)
    if one_is_modal or (not siblings and (_opens_over(a, b) or _opens_over(b, a))):
        return False
    main, other = (a, b) if a.entries >= b.entries else (b, a)
    own, others = main.stable - other.usual, other.stable - main.usual
    # The better known group says what makes the screen; a misread menu or a covered table does not.
    brought = main.brought
    missing = own & brought if len(brought) >= OWN_LABELS else own
    if min(len(main.controls(missing)), len(other.controls(others))) >= OWN_CONTROLS:
        return False
    if _is_form_for(a, b) or _is_form_for(b, a) or _is_turned(a, b) or _is_turned(b, a):
        return False
    misread = Spelling(main.usual & other.stable)
    lost = (key for key in main.on_entry(main.titles, missing) if misread(key) == key)
    titles = product(lost, other.on_entry(other.titles, others))
    # A browser's tab cuts a title at varying letters.
    titles_differ = any(not (one.startswith(two) or two.startswith(one)) for one, two in titles)
    wording_differs = min(len(own), len(others)) >= OWN_LABELS and len(missing) >= OWN_SHARE * len(brought)
    return _other_record(a, b, picked) if titles_differ or wording_differs else True


def _is_form_for(form: Group, page: Group) -> bool:
    """Whether the one is left by buttons of its own, and the other has wording of its own instead."""
    if not (form.is_known and page.is_known) or len(page.stable - form.usual) < OWN_LABELS:
        return False
    own = form.controls(form.stable - page.usual)
    return len(own) >= OWN_CONTROLS and sum(form.clicked[key] for key in own) > MAJORITY * form.entries


def _is_turned(table: Group, record: Group) -> bool:
    """Whether the heads of the one's table are the captions, in the same order, of the other's record."""
    if not (table.is_known and record.is_known):
        return False
    keys = table.stable & record.stable
    return all(_turns(keys, table.views[at], record.views[at]) for at in (0, 1, -1))


def _turns(keys: frozenset[str], across: View, down: View) -> bool:
    places: dict[tuple[int, int], dict[int, int]] = defaultdict(dict)
    for key in sorted(keys.intersection(across.labels, down.labels)):
        if not across.labels[key].structural:
            (x, line), (column, y) = _cell(across.labels[key], across.em), _cell(down.labels[key], down.em)
            places[line, column][x] = y
    downwards = ([y for _, y in sorted(each.items())] for each in places.values())
    return any(len(each) >= OWN_LABELS and each == sorted(set(each)) for each in downwards)


def _cell(shown: Label, em: float) -> tuple[int, int]:
    return round(shown.x / em / CELL_EMS), round(shown.y / em / CELL_EMS)


def _opens_over(dialog: Group, page: Group) -> bool:
    """Whether what opens with the one is missing from the other."""
    proven = dialog.is_known and (not dialog.follows(page) or _is_worked_in(dialog))
    if not proven and dialog.openings <= MAJORITY * dialog.entries:
        return False
    brought = dialog.brought
    # Until one of the two has been seen a few times, data that both show passes for wording.
    shared = brought & (page.usual if dialog.is_known or page.is_known else page.brought)
    return len(brought) >= COMMON_GROUND > len(shared) and not dialog.controls(brought & page.usual)


def _is_worked_in(group: Group) -> bool:
    """Whether a window or a pane came up, which is clicked on or is a form. Other data is neither."""
    brought, most = group.brought, MAJORITY * group.entries
    used = sum(group.clicked[key] for key in brought) > most or len(group.controls(brought)) >= FORM_CONTROLS
    return used and group.spreads > most


def _other_record(a: Group, b: Group, picked: bool) -> bool:
    """What is reached in the same way, and brings some of the same wording, differs only in its data."""
    proven = a.is_known and b.is_known
    least = max(1 if picked else COMMON_GROUND, proven * OWN_SHARE * min(len(a.brought), len(b.brought)))
    return len(a.brought & b.brought) >= least and _alike_ways(a, b) > STRAY_SHARE


def _alike_ways(a: Group, b: Group, picked: bool = False) -> float:
    """The share of their entries that the two make in the same way, or by a pick from the same list."""
    theirs = b.way_shares()
    return sum(
        min(share, theirs.get((source, control), 0))
        for (source, control), share in a.way_shares().items()
        if not picked or (not control and source.is_list and source not in (a, b))
    )
