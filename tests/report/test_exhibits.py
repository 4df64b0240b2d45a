from lxml import html

from tests import depot
from tests.office import Desk, Sheet


def marks(page, side):
    return page.find_class(side)[0].xpath(".//*[@class='close-up']/rect[2]/@class")


def test_each_side_of_a_condition_has_a_whole_screen_and_three_marked_close_ups(files):
    page = html.fromstring(files["report.html"])
    assert marks(page, "holds") == marks(page, "fails") == ["mark"] * 3
    assert len(page.xpath("(//article[contains(@class, 'exhibit')])[1]//*[@class='enlarge']")) == 2


def test_a_side_with_nothing_to_mark_shows_the_place_where_the_element_would_be():
    mined = depot.mine(depot.record(24))
    for condition in (one for rule in mined.decisions[0].rules for one in rule.conditions):
        for mark in [mark for mark in condition.evidence if not mark.holds]:
            condition.evidence.remove(mark)
    page = html.fromstring(mined.render()["report.html"])
    assert marks(page, "fails") == ["mark absent"] * 3
    assert "Seize" not in page.xpath("(//*[@class='side fails'])[1]")[0].text_content()


def test_an_equal_explanation_is_shown_and_can_be_picked():
    desk = Desk(scale=0.6)
    for _ in range(30):
        desk.pick(desk.parcel())
        heavy = desk.random.random() < 0.5
        sheet = Sheet("Weighing").switch("Heavy", heavy, 120).switch("Two porters", heavy, 200)
        desk.do("weighing", sheet.button("Next", 700, 60), "Next")
        way = "Insure" if heavy else "Dispatch"
        desk.do(way, depot.form(way, desk.parcel()), "Save")
    mined = depot.mine(desk)
    page = html.fromstring(mined.render()["private/report.html"])
    assert len(page.xpath("//article[contains(@class, 'rival')][.//h4[contains(., 'Two porters')]]")) == 1
    conditions = (rival.condition for rival in mined.decisions[0].rivals)
    feature = next(each.feature for each in conditions if "Two porters" in each.text)
    corrected = depot.mine(desk, decisions={"after-weighing": {"prefer": [feature]}})
    assert all("Two porters" in rule.text for rule in corrected.decisions[0].rules)
