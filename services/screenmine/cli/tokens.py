"""`screenmine tokens`."""

import time
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from screenmine.cli._servers import Server, client, require_extra
from screenmine.cli._terminal import say, warn

if TYPE_CHECKING:
    from screenmine.cluster.tokens import Tokens

app = typer.Typer(help="Create, list and revoke the services' tokens.")

Tenant = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="Act for this tenant, straight on the bucket that SCREENMINE_S3_URL names. "
        "Without it, act through the gateway for the tenant of an admin token.",
    ),
]


@app.command()
def create(
    scope: Annotated[Literal["predict", "mining", "admin"], typer.Option(help="What it may do.")] = "predict",
    note: Annotated[str, typer.Option(metavar="TEXT", help="What it is for.")] = "",
    days: Annotated[
        int | None, typer.Option(min=1, max=36_000, metavar="N", help="Let it expire after so many days.")
    ] = None,
    routine: Annotated[str, typer.Option(metavar="NAME", help="Let it ask this routine alone.")] = "",
    tenant: Tenant = None,
    server: Server = None,
) -> None:
    """Print a new token. It cannot be shown again."""
    from screenmine.v1.token_service_pb2 import CreateTokenRequest

    request = CreateTokenRequest(scope=f"SCOPE_{scope.upper()}", note=note, routine=routine)
    if days:
        request.expire_time.FromSeconds(int(time.time()) + days * 24 * 3600)
    if tenant:
        token = _stored().create(tenant, request)
    else:
        with client(server) as services:
            token = services.call(request)
    warn(f"Created {token.name} for the tenant {token.tenant}")
    say(token.secret)


@app.command("list")
def list_tokens(tenant: Tenant = None, server: Server = None) -> None:
    """List a tenant's tokens."""
    from screenmine.v1.token_service_pb2 import ListTokensRequest, Scope

    if tenant:
        tokens = list(_stored().of(tenant))
    else:
        with client(server) as services:
            tokens = list(services.listed(ListTokensRequest()))
    for token in tokens:
        scope = Scope.Name(token.scope).removeprefix("SCOPE_").lower()
        until = f"until {token.expire_time.ToDatetime():%Y-%m-%d}" if token.HasField("expire_time") else ""
        about = "  ".join(filter(None, [token.routine, until, token.note]))
        say(f"{token.name}  {token.create_time.ToDatetime():%Y-%m-%d}  {scope:<7}  {about}".rstrip())


@app.command()
def revoke(
    name: Annotated[str, typer.Argument(metavar="TOKEN", help="A token's name, as `tokens list` gives it.")],
    tenant: Tenant = None,
    server: Server = None,
) -> None:
    """Revoke a token."""
    from screenmine.v1.token_service_pb2 import DeleteTokenRequest

    if tenant:
        _stored().revoke(tenant, name)
    else:
        with client(server) as services:
            services.call(DeleteTokenRequest(name=name))
    say(f"Revoked {name}")


def _stored() -> Tokens:
    require_extra()
    from screenmine.cluster.bucket import Bucket
    from screenmine.cluster.settings import BucketSettings
    from screenmine.cluster.tokens import Tokens

    bucket = Bucket.connect(BucketSettings.load())
    bucket.create()
    return Tokens(bucket)
