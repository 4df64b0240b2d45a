"""Invented text of the kinds that office applications show."""

import string
import tomllib
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path

from faker import Faker

from training.screens.dice import Dice

VOCABULARY = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text(encoding="utf-8"))
LOCALES = (
    *("en_US", "en_GB") * 11,
    *("de_DE", "fr_FR", "es_ES") * 4,
    *("pt_BR", "it_IT", "nl_NL", "pl_PL", "cs_CZ", "sv_SE") * 2,
    *("da_DK", "fi_FI", "hu_HU", "ro_RO", "tr_TR", "ru_RU", "zh_CN", "ja_JP", "ar_AA"),
)
DATE_FORMATS = (
    "%d/%m/%Y",
    "%m/%d/%y",
    "%Y-%m-%d",
    "%d.%m.%Y",
    "%d %b %Y",
    "%b %-d, %Y",
    "%-d-%b-%y",
    "%a %-d %B",
)
TIME_FORMATS = ("%H:%M", "%H:%M:%S", "%-I:%M %p")

_faker = cache(Faker)


class Words:
    """The text of one screen: one language, and one way to write dates and amounts."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        locale = dice.choice(LOCALES)
        self._fake = _faker(locale)
        self._fake.seed_instance(dice.random())
        self._actions, self._nouns = (
            VOCABULARY[locale[:2]][kind].split("|") for kind in ("actions", "nouns")
        )
        self._date_format = dice.choice(DATE_FORMATS)
        self._separators = str.maketrans(",.", dice.pick(",.", ",.", ",.", ".,", ".,", " ,", "'."))
        self._currency = dice.pick(
            "{}", "{}", "${}", "£{}", "€{}", "{} €", "{} EUR", "CHF {}", "{} zł", "¥{}"
        )

    def action(self) -> str:
        action: str = self._dice.choice(self._actions)
        return f"{action} {self.noun().lower()}" if self._dice.chance(0.25) else action

    def noun(self) -> str:
        return str(
            self._dice.choice(self._nouns) if self._dice.chance(0.6) else self._fake.word().capitalize()
        )

    def caption(self) -> str:
        return " ".join([self.noun(), *(self._fake.word() for _ in range(self._dice.pick(0, 0, 0, 1, 1, 2)))])

    def sentence(self, words: int = 8) -> str:
        parts = self._fake.sentence(words).split()
        if self._dice.chance(0.4):
            insert = self._dice.pick("{}", "{},", "({})", '"{}"', "{}:", "- {}", "& {}", "“{}”").format(
                self.value()
            )
            parts.insert(self._dice.randint(1, len(parts)), insert)
        return " ".join(parts)

    def name(self) -> str:
        return str(self._fake.name())

    def initials(self) -> str:
        return "".join(self._dice.choices(string.ascii_uppercase, k=2))

    def count(self) -> str:
        return str(self._dice.randrange(10 ** self._dice.pick(1, 1, 2, 2, 3)))

    def mark(self) -> str:
        """One or two characters, which could pass for an icon."""
        return str(
            self._fake.bothify(self._dice.pick("#", "#", "?", "?#", "??", "##"), string.ascii_uppercase)
        )

    def amount(self) -> str:
        number = f"{10 ** self._dice.uniform(-0.5, 6):,.{self._dice.pick(2, 2, 2, 0)}f}".translate(
            self._separators
        )
        return self._dice.pick(*["{}"] * 10, "-{}", "({})").format(self._currency.format(number))

    def share(self) -> str:
        return f"{self._dice.uniform(0, 100):.{self._dice.pick(0, 1)}f}%"

    def date(self) -> str:
        return self._moment().strftime(self._date_format)

    def time(self) -> str:
        return self._moment().strftime(self._dice.choice(TIME_FORMATS))

    def code(self) -> str:
        pattern = self._dice.pick(
            "??-#####", "########", "?######", "???/##/####", "#### #### ##", "??##???", "?#.#"
        )
        return str(self._fake.bothify(pattern, string.ascii_uppercase))

    def file(self) -> str:
        stem = self.caption().replace(" ", self._dice.pick("_", "-", " "))
        kind = self._dice.pick("pdf", "xlsx", "docx", "png", "zip")
        return f"{stem}{self._dice.pick('', self.count())}.{kind}"

    def address(self) -> str:
        return f"{self._fake.url()}{self._fake.uri_path()}{self._dice.pick('', f'?id={self.count()}')}"

    def column(self) -> Callable[[], str]:
        """A source of values of one kind."""
        fake = self._fake
        return self._dice.pick(
            *(self.amount, self.date, self.code, self.count, self.name, self.noun, self.caption) * 2,
            *(
                self.share,
                self.time,
                self.mark,
                self.mark,
                self.file,
                fake.city,
                fake.company,
                fake.email,
                fake.phone_number,
            ),
            lambda: f"{self.date()} {self.time()}",
            lambda: " ".join(fake.street_address().split()),
        )

    def value(self) -> str:
        return self.column()()

    def _moment(self) -> datetime:
        return datetime(1990, 1, 1) + timedelta(days=self._dice.uniform(0, 16_000))
