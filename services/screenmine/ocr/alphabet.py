"""What the built-in reader can write. The model must be trained again when this changes."""

import string

BLANK = "\0"
"""The CTC blank: no character begins in this frame."""
FOREIGN = "\ufffd"
"""A word in a script that the reader does not know."""

_ACCENTED = "àáâãäåæçèéêëìíîïñòóôõöøùúûüýþāăąćčďđēėęěğģīįķĺļľłńņňőœŕřśşšťūůűųźżžșț"
_SIGNS = "ßðıİ€£¥¢₹₽₺°§©®«»•×±²³¿¡"

ALPHABET = (
    f"{BLANK}{FOREIGN} {string.digits}{string.ascii_letters}{string.punctuation}"
    f"{_ACCENTED}{_ACCENTED.upper()}{_SIGNS}"
)
