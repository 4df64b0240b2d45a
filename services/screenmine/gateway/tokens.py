"""A tenant's own tokens."""

from functools import partial

from google.protobuf.empty_pb2 import Empty

from screenmine.cluster.catalog import Tenant
from screenmine.cluster.context import Context
from screenmine.cluster.tokens import Tokens
from screenmine.gateway.paging import page
from screenmine.v1 import token_service_pb2 as pb


class TenantTokens:
    def __init__(self, context: Context) -> None:
        self._tokens = Tokens(context.bucket)

    def create_token(self, tenant: Tenant, request: pb.CreateTokenRequest) -> pb.Token:
        return self._tokens.create(tenant.name, request.scope, request.note)

    def list_tokens(self, tenant: Tenant, request: pb.ListTokensRequest) -> pb.ListTokensResponse:
        tokens, following = page(request, partial(self._tokens.of, tenant.name), lambda token: token.name)
        return pb.ListTokensResponse(tokens=tokens, next_page_token=following)

    def delete_token(self, tenant: Tenant, request: pb.DeleteTokenRequest) -> Empty:
        self._tokens.revoke(tenant.name, request.name)
        return Empty()
