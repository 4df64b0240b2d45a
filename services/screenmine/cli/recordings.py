"""`screenmine recordings`."""

from typing import Annotated

import typer

from screenmine.cli._servers import Server, client
from screenmine.cli._terminal import say

app = typer.Typer(help="Look after the recordings on the services.")


@app.command("list")
def list_recordings(server: Server = None) -> None:
    """List the recordings."""
    from screenmine.v1.mining_service_pb2 import ListRecordingsRequest

    with client(server) as services:
        for each in services.listed(ListRecordingsRequest()):
            size = f"{each.events:,} events" if each.complete else "upload unfinished"
            say(f"{each.name}  {each.update_time.ToDatetime():%Y-%m-%d %H:%M} UTC  {size}  {each.log}")


@app.command()
def join(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The new name, such as recordings/march.")],
    parts: Annotated[list[str], typer.Argument(metavar="RECORDING...", help="Two or more to join.")],
    server: Server = None,
) -> None:
    """Make one recording of several, for `jobs create`. It is erased with any of them."""
    from screenmine.v1.mining_service_pb2 import JoinRecordingsRequest

    with client(server) as services:
        say(f"{name} has {services.call(JoinRecordingsRequest(name=name, parts=parts)).events:,} events")


@app.command()
def delete(
    name: Annotated[str, typer.Argument(metavar="RECORDING", help="A name, as `recordings list` gives it.")],
    server: Server = None,
) -> None:
    """Erase a recording, its screenshots, its jobs and all that was read from them."""
    from screenmine.v1.mining_service_pb2 import DeleteRecordingRequest

    with client(server) as services:
        services.call(DeleteRecordingRequest(name=name))
    say(f"Erased {name}")
