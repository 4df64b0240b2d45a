"""Invented data from short patterns."""

from faker import Faker


def invent(faker: Faker, pattern: str) -> str:
    """One of the alternatives `a|b`, with Faker's `{{name}}`, `#`, `%` and `?` filled in."""
    return str(faker.bothify(faker.parse(faker.random.choice(pattern.split("|"))), "ABCDEFGHKLMNPRSTVX"))
