"""The corrections that are tied to events: which events they name, and whether a result keeps them."""
