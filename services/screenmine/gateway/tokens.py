"""A tenant's own tokens."""

from functools import partial
from typing import override

from google.protobuf.empty_pb2 import Empty

from screenmine.cluster.context import Context
from screenmine.cluster.gate import Caller
from screenmine.cluster.tokens import Tokens
from screenmine.gateway.paging import page
from screenmine.v1 import token_service_pb2 as pb
from screenmine.v1.token_service_pb2_grpc import TokenServiceServicer


class TenantTokens(TokenServiceServicer):
    def __init__(self, context: Context) -> None:
        self._tokens = Tokens(context.bucket)

    @override
    def CreateToken(self, request: pb.CreateTokenRequest, caller: Caller) -> pb.Token:
        return self._tokens.create(caller.tenant.name, request)

    @override
    def ListTokens(self, request: pb.ListTokensRequest, caller: Caller) -> pb.ListTokensResponse:
        tokens, following = page(
            request, partial(self._tokens.of, caller.tenant.name), lambda token: token.name
        )
        return pb.ListTokensResponse(tokens=tokens, next_page_token=following)

    @override
    def DeleteToken(self, request: pb.DeleteTokenRequest, caller: Caller) -> Empty:
        self._tokens.revoke(caller.tenant.name, request.name)
        return Empty()
