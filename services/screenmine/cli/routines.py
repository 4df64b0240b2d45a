"""`screenmine routines`."""

from typing import Annotated

import typer

from screenmine.cli._servers import Server, client
from screenmine.cli._terminal import say

app = typer.Typer(help="Look after the routines that are published on the services.")

Name = Annotated[str, typer.Argument(metavar="ROUTINE", help="A name, as `routines list` gives it.")]


@app.command("list")
def list_routines(server: Server = None) -> None:
    """List the routines, each with its current revision."""
    from screenmine.v1.routine_service_pb2 import ListRoutinesRequest

    with client(server) as services:
        for each in services.listed(ListRoutinesRequest()):
            say(f"{each.name}  {each.update_time.ToDatetime():%Y-%m-%d %H:%M} UTC  {each.revision}")


@app.command()
def revisions(name: Name, server: Server = None) -> None:
    """List a routine's revisions, the newest first."""
    from screenmine.v1.routine_service_pb2 import ListRoutineRevisionsRequest

    with client(server) as services:
        for each in services.listed(ListRoutineRevisionsRequest(name=name)):
            created = f"{each.create_time.ToDatetime():%Y-%m-%d %H:%M} UTC"
            say(f"{each.name}  {created}  {'current' * each.current:<7}  {each.job}".rstrip())


@app.command()
def rollback(
    name: Annotated[str, typer.Argument(metavar="REVISION", help="A name from `routines revisions`.")],
    server: Server = None,
) -> None:
    """Make that revision the one that answers robots."""
    from screenmine.v1.routine_service_pb2 import RollbackRoutineRequest

    with client(server) as services:
        published = services.call(RollbackRoutineRequest(name=name))
    say(f"{published.name} is at revision {published.revision}")


@app.command()
def delete(name: Name, server: Server = None) -> None:
    """Erase a routine, with all of its revisions."""
    from screenmine.v1.routine_service_pb2 import DeleteRoutineRequest

    with client(server) as services:
        services.call(DeleteRoutineRequest(name=name))
    say(f"Erased {name}")
