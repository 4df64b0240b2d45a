"""Bytes as text."""

import logging

from screenmine.errors import InputError
from screenmine.logs.files import File


def decode(file: File, data: bytes, encoding: str | None) -> str:
    """The text of a file that is in the given encoding, or else in Unicode or Windows-1252."""
    if not data:
        return ""
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except (LookupError, UnicodeError) as error:
            raise InputError(f"{file}: cannot be read with --encoding {encoding}: {error}") from error
    from bs4.dammit import UnicodeDammit

    # It would say on standard error that it has replaced characters, where we refuse the file.
    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    if decoded.unicode_markup is None or decoded.contains_replacement_characters:
        raise InputError(f"{file}: is not text in Unicode or Windows-1252; name its encoding with --encoding")
    return decoded.unicode_markup
