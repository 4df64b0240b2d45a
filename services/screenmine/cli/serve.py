"""`screenmine serve`."""

from typing import Annotated, Literal

import typer

from screenmine.cli._servers import require_extra

Name = Literal[
    "gateway", "detection", "classification", "ocr", "discovery", "features", "decisions", "report"
]


def serve(name: Annotated[Name, typer.Argument(help="Which service.")]) -> None:
    """Run one of the services, as the environment sets it up."""
    require_extra()
    from screenmine.cluster.context import Context
    from screenmine.cluster.process import serve_stage
    from screenmine.cluster.settings import ServiceSettings

    context = Context.of(ServiceSettings.load())
    if name == "gateway":
        from screenmine import gateway

        gateway.serve(context)
    else:
        serve_stage(name, context)
