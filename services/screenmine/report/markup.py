"""Fills the HTML and XML templates."""

from jinja2 import Environment, PackageLoader, StrictUndefined

_ENVIRONMENT = Environment(
    loader=PackageLoader("screenmine.report"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def fill(template: str, **values: object) -> bytes:
    """The filled template, in which every value is escaped."""
    return _ENVIRONMENT.get_template(template).render(values).encode()
