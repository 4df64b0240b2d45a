"""Task mining that learns why an operator goes each way, from a UI log with screenshots."""

from importlib import import_module
from typing import TYPE_CHECKING

from screenmine.errors import InputError

__all__ = ["InputError", "load_routine", "mine", "next_action", "parse", "predict"]

if TYPE_CHECKING:
    from screenmine.api import load_routine, mine, next_action, parse, predict
else:

    def __getattr__(name):
        # The command line and the workers import this package, and must not pay for all of it.
        if name in __all__:
            return getattr(import_module("screenmine.api"), name)
        raise AttributeError(f"module 'screenmine' has no attribute {name!r}")
