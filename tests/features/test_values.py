from datetime import date

import pytest
from babel.dates import format_date
from babel.numbers import format_currency
from hypothesis import given, settings
from hypothesis import strategies as st

from screenmine.features.extractors import dates, numbers

quick = settings(max_examples=60, derandomize=True, deadline=None)
LOCALES = st.sampled_from(
    ["en_US", "en_GB", "en_IN", "de_DE", "de_CH", "fr_FR", "es_ES", "nl_NL", "pl_PL", "sv_SE"]
)


def read_numbers(texts):
    [(rank, point, decimals)] = numbers.quantities(texts)
    return [numbers.parse(text, point, decimals, rank) for text in texts]


@quick
@given(
    st.lists(st.integers(-(10**9), 10**9), min_size=3, max_size=8),
    LOCALES,
    st.sampled_from(["EUR", "USD", "CHF"]),
)
def test_amounts_are_read_in_the_convention_of_any_locale(cents, locale, currency):
    amounts = [each / 100 for each in cents]
    assert read_numbers([format_currency(each, currency, locale=locale) for each in amounts]) == amounts


@pytest.mark.parametrize(
    ("texts", "values"),
    [
        (["1.234", "12.500", "980"], [1234, 12500, 980]),
        (["1,234", "12,500", "980"], [1234, 12500, 980]),
        (["1,234 kg", "0,500 kg", "12,000 kg"], [1.234, 0.5, 12]),
        (["(12.50)", "3.00", "4.10-"], [-12.5, 3, -4.1]),
        (["4.182.44", "4,182,44", "4,182.44"], [4182.44] * 3),
        (["99%", "7%", "100%"], [99, 7, 100]),
    ],
)
def test_the_other_values_of_a_field_settle_what_a_separator_means(texts, values):
    assert read_numbers(texts) == values


def test_an_amount_that_lost_its_decimal_point_is_unread_rather_than_a_hundred_times_too_large():
    assert read_numbers([f"{amount}.50" for amount in range(10)] + ["1250"])[-1] is None


@pytest.mark.parametrize(
    "texts",
    [
        ["INV-4711", "INV-4712", "INV-913"],
        ["483920", "192837", "564738"],
        ["0171 4455667", "0160 1122334", "0151 9988776"],
        ["(212) 555-0187", "(646) 555-0101"],
        ["02.03.2026", "14.03.2026"],
        ["08:30", "09:15"],
    ],
)
def test_identifiers_phone_numbers_dates_and_times_are_no_amounts(texts):
    assert not list(numbers.quantities(texts))


@quick
@given(
    st.lists(st.dates(date(1970, 1, 1), date(2050, 1, 1)), min_size=2, max_size=6),
    LOCALES,
    st.sampled_from(["medium", "long"]),
)
def test_dates_are_read_in_the_convention_of_any_locale(days, locale, width):
    days = [*days, date(2026, 3, 28), date(2026, 10, 14)]
    texts = [format_date(day, width, locale) for day in days]
    assert [dates.parse(text, dates.convention(texts)) for text in texts] == days


def test_dates_that_read_both_ways_are_taken_in_the_order_that_puts_them_near_today():
    assert dates.convention(["03/01/2026", "03/04/2026", "02/11/2026"], date(2026, 3, 2)) == "mdy"
    assert dates.convention(["01/03/2026", "04/03/2026", "11/02/2026"], date(2026, 3, 2)) == "dmy"
