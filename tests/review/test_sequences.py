"""Whatever an analyst does, in whatever order."""

from contextlib import suppress
from functools import cache

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from screenmine import corrections
from screenmine.errors import InputError
from screenmine.review import pages, questions, words
from tests import office
from tests.review import misread

CASES = 10
SEEDED = settings(derandomize=True, deadline=None, database=None, phases=[Phase.generate])
"""A sequence is short enough to read as it is, and shrinking one takes minutes."""


@cache
def recording(cases=CASES):
    desk = misread.plain(cases)
    return desk, misread.miner(desk)


def kind(*names, **fields):
    return st.fixed_dictionaries({"kind": st.sampled_from(names), **fields})


ROW = st.integers(0, 11)
NAME = st.sampled_from(["Left", "Right", "Queue"])
TEXT = st.sampled_from(["Blocked", "Cleared", "Express"])
RULE = TEXT.map(lambda value: [{"feature": "parcel/status/value", "operator": "is", "value": value}])
CHANGES = st.lists(
    kind("cut", "start", "ignore", "keep", "decision", "detour", "no_decision", "set_aside", at=ROW)
    | kind("cut", at=ROW)
    | kind("join", "merge", "move", "set_aside", at=ROW, other=ROW)
    | kind("name", "move", "branch", at=ROW, name=NAME)
    | kind("drop", events=st.lists(ROW, min_size=1, max_size=3))
    | kind("split", at=st.sampled_from([1, 4]), text=TEXT, name=NAME)
    | kind("field", at=st.just(1), box=st.just([110, 100, 220, 118]), name=NAME)
    | kind("prefer", "reject", at=st.just(1), feature=st.sampled_from(["parcel/status", "parcel/lane"]))
    | kind("rule", at=st.sampled_from([1, 4]), when=RULE),
    min_size=3,
    max_size=8,
)


def reviewed(folders, changes):
    """The session, and the changes that it took."""
    session, taken = misread.session(recording()[1], folders.mktemp("review")), []
    name = session.miner.events.name
    for change in changes:
        named = {key: name(change[key]) for key in ("at", "other") if key in change}
        named |= {"events": [*map(name, change["events"])]} if "events" in change else {}
        with suppress(InputError):
            session.add(corrections.change(change | named))
            taken.append(change)
            assert is_kept(change, session.now)
        assert len(session.now.corrections.changes) == len(taken)
    return session, taken


def is_kept(change, now):
    """Told from the cases and the rules alone. A change about events that are in no case asks nothing."""
    visits, at, other = now.discovered.visits, change.get("at"), change.get("other", change.get("at"))
    match change["kind"]:
        case "drop":
            return visits.keys().isdisjoint(change["events"])
        case "set_aside":
            return visits.keys().isdisjoint(range(min(at, other), max(at, other) + 1))
        case "ignore":
            return at not in visits
    if at not in visits or other not in visits:
        return True
    (case, _), (other_case, _), screen = visits[at], visits[other], now.discovered.activity_at(at)
    branches = [one.branch for one in now.discovered.choices(case) if one.rows[-1] == at]
    match change["kind"]:
        case "cut":
            return case.visits[0].rows[0] == at
        case "join":
            return case.id == other_case.id
        case "move":
            return case.routine == change.get("name", other_case.routine)
        case "name":
            return screen.name == change["name"]
        case "merge":
            return screen.templates == now.discovered.activity_at(other).templates
        case "split":
            return all(
                change["text"] in now.discovered.screens[row].texts for row in now.screenshots[screen.id]
            )
        case "decision":
            return bool(branches)
        case "detour":
            return not branches
        case "branch":
            return change["name"] in branches or not branches
        case "reject" | "prefer":
            own = (one for one in now.learnt.decisions if at in [seen.row for seen in one.observations])
            tested = {each.sources[0].field for one in own for each in one.tree.features}
            return (change["feature"] in tested) == (change["kind"] == "prefer") or screen.id != "parcel"
    return True


@settings(SEEDED, max_examples=40)
@given(CHANGES)
def test_each_change_is_kept_or_is_said_not_to_be_also_in_a_longer_recording(tmp_path_factory, changes):
    session, taken = reviewed(tmp_path_factory, changes)
    longer = misread.session(recording(CASES + 4)[1], session.file.parent)
    for now in session.now, longer.now:
        told = now.verdicts.replaced | now.unmet.keys()
        assert [one for number, one in enumerate(taken) if number not in told and not is_kept(one, now)] == []
        assert not any("has no event" in why for why in now.unmet.values())
        assert all(map(words.Words(now).of_change, now.corrections.changes))
        assert all(question.title for question in questions.of(now))
    rows = [
        row
        for case in session.now.discovered.cases.values()
        for row in {r for v in case.visits for r in v.rows}
    ]
    assert len(rows) == len(set(rows))


@settings(SEEDED, max_examples=5)
@given(CHANGES)
def test_the_page_shows_what_mining_with_the_file_gives(tmp_path_factory, changes):
    session, taken = reviewed(tmp_path_factory, changes)
    stored = corrections.read(session.file) if taken else None
    mined = office.Mined(office.job(recording()[0], corrections=stored))
    cases = {row: case.id for row, (case, _) in session.now.learnt.visits.items()}
    assert office.column(mined.result, "case") == [cases.get(row, "") for row in range(3 * CASES)]
    assert list(mined.decisions) == session.now.learnt.decisions
    browser = pages.application(session).test_client()
    places = ["", "timeline?row=4", "screens", "screen?row=4", "decisions", "changes", "effect"]
    for place in places + [f"decision?id={each.id}" for each in mined.decisions]:
        assert browser.get(f"/{place}", follow_redirects=True).status_code == 200, place


@settings(SEEDED, max_examples=8)
@given(CHANGES)
def test_all_can_be_undone_and_redone_after_a_restart(tmp_path_factory, changes):
    earlier, taken = reviewed(tmp_path_factory, changes)
    session = misread.session(earlier.miner, earlier.file.parent)
    for _ in taken:
        session.undo(session.now.version)
    assert not session.can_undo
    assert session.now.discovered.discovery == session.miner.discover(session.mined_with).discovery
    for _ in taken:
        session.redo(session.now.version)
    assert session.now.discovered.discovery == earlier.now.discovered.discovery
