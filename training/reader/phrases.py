"""Invented text of the kinds that screens show."""

import random
import string
from collections.abc import Callable
from functools import cache
from itertools import accumulate

import wordfreq
from babel.dates import get_day_names, get_month_names
from faker import Faker

from screenmine.ocr.alphabet import ALPHABET

LANGUAGES = {
    "en": 40,
    "de": 8,
    "fr": 7,
    "es": 7,
    "it": 3,
    "pt": 4,
    "nl": 3,
    "pl": 4,
    "cs": 3,
    "tr": 2,
    "sv": 2,
    **dict.fromkeys(("da", "nb", "fi", "hu", "ro", "sk", "sl", "lt", "lv", "is", "ca"), 1),
}
"""How often each language is drawn, relative to the others."""
LOCALES = (
    "en_US",
    "en_GB",
    "en_IN",
    "de_DE",
    "fr_FR",
    "es_ES",
    "it_IT",
    "pt_BR",
    "nl_NL",
    "pl_PL",
    "cs_CZ",
    "sv_SE",
)
VOCABULARY = 25_000
RANK_EXPONENT = 0.6
"""Flatter than Zipf's law: captions are nouns and verbs, not articles."""
CURRENCIES = (*"€€€€$$$££¥₹₽₺¢", "EUR", "USD", "GBP", "CHF", "kr", "zł", "Kč", "R$", "Ft", "SEK")
UNITS = (
    "%",
    "%",
    " %",
    " KB",
    " MB",
    " GB",
    "kg",
    " km",
    " h",
    "px",
    " m²",
    " m³",
    "°C",
    " ms",
    "x",
    "k",
    " pcs",
)
DOMAINS = ("com", "com", "org", "net", "de", "fr", "co.uk", "es", "io", "eu", "nl", "example", "local")
EXTENSIONS = ("pdf", "docx", "xlsx", "txt", "png", "jpg", "csv", "html", "php", "zip", "exe", "xml", "aspx")
JOINTS = (
    " ",
    " ",
    " ",
    " ",
    ": ",
    ", ",
    " - ",
    " – ",
    " / ",
    " | ",
    " & ",
    " • ",
    " · ",
    " > ",
    " = ",
    ". ",
    "; ",
)
FRAMES = (
    *("{}:", "{}:", "{}:", "{}.", "{}.", "{},", "{}...", "{}…", "({})", "({})", "{} *", "{}*", "{}?", "{}!"),
    *("[{}]", '"{}"', "“{}”", "„{}“", "'{}'", "«{}»", "<{}>", "{} »", "« {}", "+ {}", "- {}", "#{}", "© {}"),
    *("{}®", "¿{}?", "¡{}!", "{}'s", "{}’s", "l'{}", "d’{}", "{}'t", "— {}", "§ {}", "{} >", "< {}", "{} #"),
)


class Phrases:
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._language = "en"
        self._fakers = [Faker(locale, use_weighting=False) for locale in LOCALES]
        for faker in self._fakers:
            faker.seed_instance(rng.random())
        self._kinds: dict[Callable[[], str], float] = {
            self.caption: 46,
            self.amount: 15,
            self.date: 7,
            self.identifier: 9,
            self.entity: 8,
            self.address: 6,
            self.jumble: 4,
            self.short: 5,
        }

    def line(self) -> str:
        rng = self._rng
        self._language = rng.choices(list(LANGUAGES), list(LANGUAGES.values()))[0]
        first, second = rng.choices(list(self._kinds), list(self._kinds.values()), k=2)
        text = self._framed(first())
        return text + rng.choice(JOINTS) + self._framed(second()) if rng.random() < 0.2 else text

    def terminal_line(self) -> str:
        """Mostly capitals, with the dot leaders and rules of a character screen."""
        rng = self._rng
        leader = rng.choice((" .", " .", ".")) * rng.randint(1, 5) + rng.choice((" :", ":", ""))
        rule = rng.choice("--=_*") * rng.randint(3, 14)
        key = f"{rng.choice(('F', 'PF'))}{rng.randint(1, 24)}={self.caption()}"
        text = rng.choices((self.line(), self.caption() + leader, key, rule), (80, 12, 5, 3))[0]
        return text.upper() if rng.random() < 0.7 else text

    def words(self, language: str, count: int) -> list[str]:
        words, weights = _vocabulary(language)
        return self._rng.choices(words, cum_weights=weights, k=count)

    def caption(self) -> str:
        text = " ".join(self.words(self._language, self._rng.choice((1, 1, 1, 1, 2, 2, 2, 3, 3, 4))))
        cases = (text.capitalize(), text.title(), text, text.upper(), text.title().replace(" ", ""))
        return self._rng.choices(cases, (35, 25, 25, 12, 3))[0]

    def amount(self) -> str:
        rng = self._rng
        group, point = rng.choice((",.", ",.", ",.", ".,", ".,", " ,", "\u202f,", "'.", ("", "."), ("", ",")))
        number = f"{int(self._digits(rng.choice((1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 6, 7)))):,}".replace(
            ",", group
        )
        if decimals := rng.choice((0, 0, 1, 2, 2, 2, 2, 3)):
            number += point + (self._digits(decimals) if rng.random() < 0.8 else "0" * decimals)
        sign, unit = rng.choice(CURRENCIES), rng.choice(UNITS)
        number = rng.choice(
            (number, number, sign + number, f"{sign} {number}", f"{number} {sign}", number + unit)
        )
        return rng.choices(("{}", "-{}", "−{}", "+{}", "{}-", "±{}"), (85, 8, 2, 3, 1, 1))[0].format(number)

    def date(self) -> str:
        rng = self._rng
        year, month, day = rng.randint(1950, 2049), rng.randint(1, 12), rng.randint(1, 31)
        name = get_month_names(rng.choice(("wide", "abbreviated")), locale=self._language)[month]
        weekday = get_day_names("abbreviated", locale=self._language)[day % 7]
        mark = rng.choice("/.-")
        dates = (
            *(
                f"{year}-{month:02}-{day:02}",
                f"{day:02}{mark}{month:02}{mark}{year}",
                f"{month}/{day}/{year}",
            ),
            *(
                f"{day:02}{mark}{month:02}{mark}{year % 100:02}",
                f"{day} {name} {year}",
                f"{name} {day}, {year}",
            ),
            *(f"{weekday} {day}. {name}", f"{day:02}-{name}-{year}"),
        )
        time = f"{rng.randrange(24):0{rng.choice('12')}}:{rng.randrange(60):02}"
        time += rng.choice(("", "", "", f":{rng.randrange(60):02}", " AM", " PM", " a.m.", "pm"))
        date = rng.choice(dates)
        return rng.choice((date, date, date, time, f"{date} {time}"))

    def identifier(self) -> str:
        rng = self._rng
        capitals = "".join(rng.choices(string.ascii_uppercase, k=rng.randint(1, 4)))
        digits = [self._digits(rng.randint(2, 6)) for _ in range(rng.choice((1, 1, 2, 3)))]
        if rng.random() < 0.15:
            alphabet = rng.choice(("0123456789abcdef", "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"))
            return "".join(rng.choices(alphabet, k=rng.randint(4, 12)))
        return (
            rng.choice(("-", "-", "-", "", " ", "/", ".", "_")).join(rng.choice(([capitals], [])) + digits)
            or "0"
        )

    def entity(self) -> str:
        kind = self._rng.choice(
            ("name", "name", "last_name", "company", "street_address", "city", "phone_number")
        )
        return " ".join(self._rng.choice(self._fakers).format(kind).split())

    def address(self) -> str:
        rng = self._rng
        user = rng.choice(self._fakers).user_name()
        host, folder, name = self.words("en", 3)
        domain, file = f"{host}.{rng.choice(DOMAINS)}", f"{name}.{rng.choice(EXTENSIONS)}"
        addresses = (
            *(f"{user}@{domain}", f"{user}@{domain}", f"{user[0]}.{name}@{domain}", f"www.{domain}", user),
            *(
                f"https://{domain}/{folder}",
                f"{domain}/{folder}?{name}={self._digits(2)}",
                f"{folder}_{file}",
            ),
            *(f"C:\\{folder.title()}\\{file}", f"/{folder}/{name}/", f"{folder}-{self._digits(4)}-{file}"),
        )
        return rng.choice(addresses)

    def jumble(self) -> str:
        """Gives the rare characters their turn, and keeps the reader from trusting spelling over pixels."""
        alphabet = self._rng.choice((ALPHABET[3:], string.ascii_letters, string.printable[:94]))
        return "".join(self._rng.choices(alphabet, k=self._rng.randint(2, 8)))

    def short(self) -> str:
        """Row numbers, column letters and counts, which have no context to lean on."""
        rng = self._rng
        digits = self._digits(rng.randint(1, 2))
        letters = "".join(rng.choices(string.ascii_uppercase, k=rng.randint(1, 3)))
        sign, password = rng.choice("-–—+*#%?/&€$<>=×…:|"), rng.choice("•●*") * rng.randint(3, 12)
        return rng.choices((digits, letters, sign, password), (12, 6, 2, 1))[0]

    def _digits(self, count: int) -> str:
        return "".join(self._rng.choices("00112345678901234567890123456789", k=count))

    def _framed(self, text: str) -> str:
        return self._rng.choice(FRAMES).format(text) if self._rng.random() < 0.2 else text


@cache
def _vocabulary(language: str) -> tuple[list[str], list[float]]:
    words = [word for word in wordfreq.top_n_list(language, VOCABULARY, "small") if word.isalpha()]
    return words, list(accumulate((rank + 20) ** -RANK_EXPONENT for rank in range(len(words))))
