"""What the review opens on, and that each answer ends its question."""

import pytest

from screenmine.review import pages, questions
from tests.review import misread


@pytest.fixture
def session(tmp_path):
    """Case 4 is a slip."""
    desk = misread.plain(30)
    swapped = {"Blocked": "Cleared", "Cleared": "Blocked", "Customs": "Express", "Express": "Customs"}
    desk.screens["10.png"].texts[:] = [swapped.get(text, text) for text in desk.screens["10.png"].texts]
    return misread.session(misread.miner(desk), tmp_path)


def topics(session):
    return [one.topic for one in questions.of(session.now)]


def post(session, change):
    return pages.application(session).test_client().post("/add", data=change)


def test_rivals_come_before_exceptions_and_each_answer_ends_its_question(session):
    rivals, exception = questions.of(session.now)
    assert "case 4" in exception.title
    assert post(session, rivals.answers[1].change).status_code == 200
    assert "'Lane'" in misread.rules(session)["Hold the parcel"]
    assert topics(session) == ["Exception"]
    post(session, exception.accept)
    assert topics(session) == []


def test_cases_that_are_joined_wrongly_are_asked_about(session):
    name = session.miner.events.name
    for row in 30, 33:
        post(session, {"kind": "join", "at": name(row), "other": name(row - 1)})
    assert "Is case 10 more than one case?" in [one.title for one in questions.of(session.now)]


def test_a_doubt_of_discovery_comes_first_with_pictures(session):
    session.now.learnt.discovery.doubts.append("The cases may be several each.")
    first = questions.of(session.now)[0]
    assert (first.text, len(first.shots)) == ("The cases may be several each.", 3)


def test_a_video_is_offered_at_the_moment_of_the_event(session, tmp_path):
    session.video = tmp_path / "work.webm"
    session.video.write_bytes(bytes(range(100)))
    session.miner.log.events[4].seconds = 12.5
    browser = pages.application(session).test_client()
    assert 'src="/video#t=9.5,15.5"' in browser.get("/timeline?row=4").text
    with browser.get("/video", headers={"Range": "bytes=7-8"}) as part:
        assert part.data == bytes([7, 8])
