from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from screenmine.layout import Layout, template_mask
from screenmine.layout.elements import elements_of
from screenmine.layout.labels import Spelling, is_address, label, respellings, slug, unique, words
from tests.office import Desk, Sheet, parcel_sheet


def layout_of(sheet, pointer=None):
    (desk := Desk()).do("", sheet)
    return Layout(elements_of(desk.screens["0.png"]), pointer)


def listed(sheet):
    layout = layout_of(sheet)
    return {element.text for element, entry in zip(layout.elements, layout.listed, strict=True) if entry}


def test_the_body_of_a_table_is_listed_and_its_head_is_not():
    rows = [[f"{letter}{number}" for letter in "abc"] for number in range(5)]
    assert listed(Sheet().table(["A", "B", "C"], rows, 130)) == {cell for row in rows for cell in row}


def test_the_captions_of_a_long_form_are_not_listed():
    sheet = Sheet()
    for line in range(15):
        sheet.input(f"Caption {line}", "", 130 + 30 * line)
    assert listed(sheet) == {""}


def test_a_screen_with_no_elements_has_an_empty_layout():
    layout = Layout([], (3, 4))
    assert (layout.listed, layout.target) == ([], -1)


def test_a_click_on_another_monitor_hits_nothing():
    assert layout_of(Sheet("Queue"), (-960, 540)).target == -1


def test_a_label_ignores_numbers_case_accents_and_spacing():
    assert label("Café  order 17:") == label("CAFE ORDER 2")


def test_addresses_are_known_with_or_without_their_scheme():
    assert all(map(is_address, ["https://a.test", "a.test/b/c", "10.0.0.1:80/x", "mailto:a@b.test"]))
    assert not any(map(is_address, ["Yes/No", "1.234,50", "02/03/2026", "report.pdf", "N/A"]))


def test_only_a_rare_spelling_of_a_long_text_is_a_slip():
    counts = Counter(approved=20, appraved=1, open=20, oven=1, inbound=9, unbound=8)
    assert respellings(counts) == {"appraved": "approved"}


def test_a_rare_negation_is_no_slip():
    assert respellings(Counter(confirmed=50, unconfirmed=3)) == {}
    assert Spelling(["complete"])("incomplete") == "incomplete"


def test_a_slip_that_could_be_either_of_two_texts_is_left_as_it_is():
    assert Spelling(["gradea", "gradeb"])("gradec") == "gradec"


def test_words_are_found_in_scripts_without_spaces():
    assert "紧急" in words("非常紧急 case")


@settings(max_examples=50, derandomize=True)
@given(st.text())
def test_a_slug_is_safe_as_a_file_name(text):
    assert all(letter.isalnum() or letter == "-" for letter in slug(text))


@settings(max_examples=50, derandomize=True)
@given(st.lists(st.sampled_from(["a", "a 2", "a 3", "b"])))
def test_a_unique_name_is_never_taken(taken):
    assert unique("a", taken) not in taken


def test_the_template_is_the_wording_and_none_of_the_data():
    desk = Desk()
    for _ in range(5):
        desk.pick(parcel := desk.parcel())
        desk.do("parcel", parcel_sheet(parcel), "Ship")
    screen = desk.screens["1.png"]
    mask = template_mask(desk.discover().process.activities[1], screen)
    kept = {text for text, keep in zip(screen.texts, mask, strict=True) if keep}
    assert kept == {"Home", "Parcels", "Depots", "Help desk", "Sender", "Town", "Ship", "Hold"}
