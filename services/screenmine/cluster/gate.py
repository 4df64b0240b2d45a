"""What every gRPC call passes through: one check of tokens and requests, and one form of errors."""

import logging
import re
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import grpc
from google.protobuf.message import DecodeError, Message
from google.rpc.error_details_pb2 import ErrorInfo
from google.rpc.status_pb2 import Status
from grpc import StatusCode
from grpc_health.v1 import health
from grpc_status import rpc_status

from screenmine.cluster.bucket import Bucket
from screenmine.cluster.catalog import Tenant
from screenmine.cluster.checks import check_events_in
from screenmine.cluster.context import note_outage
from screenmine.cluster.errors import CallError, OutageError
from screenmine.cluster.telemetry import CALL_SECONDS, CALLS
from screenmine.cluster.tokens import Tokens
from screenmine.errors import InputError
from screenmine.v1.token_service_pb2 import SCOPE_ADMIN, SCOPE_MINING, SCOPE_PREDICT, Scope, Token

SCOPES = {
    "screenmine.v1.RoutineService/Predict": SCOPE_PREDICT,
    "screenmine.v1.RoutineService/NextAction": SCOPE_PREDICT,
    "screenmine.v1.RoutineService/ParseScreenshot": SCOPE_PREDICT,
    "screenmine.v1.OcrService/Read": SCOPE_PREDICT,
    "screenmine.v1.TokenService": SCOPE_ADMIN,
    "grpc.reflection.v1.ServerReflection": SCOPE_PREDICT,
    "grpc.reflection.v1alpha.ServerReflection": SCOPE_PREDICT,
}
"""What a method needs, or else its whole service. Any other needs `SCOPE_MINING`."""
STREAMS_PER_TENANT = 32
"""Uploads, watches and downloads each hold a thread for long, and must leave some for `Predict`."""
MESSAGE_CHARACTERS = 400
"""An error's message travels twice in a call's trailers, escaped, and clients refuse those over 8 KiB."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Caller:
    """Who makes a call. A servicer's methods get this in place of gRPC's context."""

    tenant: Tenant
    token: Token
    secret: str = field(repr=False)
    """The token's, for a call to another service in the caller's name."""


class Gate(grpc.ServerInterceptor):
    def __init__(self, bucket: Bucket) -> None:
        self._bucket, self._tokens = bucket, Tokens(bucket)
        self._streams: dict[str, threading.Semaphore] = {}

    def intercept_service(
        self, continuation: Callable[[grpc.HandlerCallDetails], Any], details: grpc.HandlerCallDetails
    ) -> Any:
        """All are served as streams, the same on the wire, to check the token before reading a request."""
        handler = continuation(details)
        service, _, method = details.method.removeprefix("/").partition("/")
        if handler is None or service == health.SERVICE_NAME:
            return handler
        scope = SCOPES.get(f"{service}/{method}", SCOPES.get(service, SCOPE_MINING))
        return grpc.stream_stream_rpc_method_handler(
            partial(self._serve, handler, method, scope), response_serializer=handler.response_serializer
        )

    def _serve(
        self, handler: Any, method: str, scope: Scope, contents: Iterator[bytes], call: grpc.ServicerContext
    ) -> Iterator[Message]:
        function = (
            handler.unary_unary or handler.unary_stream or handler.stream_unary or handler.stream_stream
        )
        code = StatusCode.CANCELLED
        try:
            with CALL_SECONDS.labels(method).time():
                caller = self._admit(call, scope)
                requests = (_request(handler.request_deserializer, content) for content in contents)
                reply = function(requests if handler.request_streaming else first(requests), caller)
                yield from self._stream(caller.tenant, reply) if handler.response_streaming else [reply]
            code = StatusCode.OK
        except Exception as error:
            if call.is_active():
                fault = _as_call_error(error)
                code = fault.code
                call.abort_with_status(_status(fault))
        finally:
            CALLS.labels(method, code.name).inc()

    def _admit(self, call: grpc.ServicerContext, scope: Scope) -> Caller:
        header = str(dict(call.invocation_metadata()).get("authorization", ""))
        token = self._tokens.verify(secret := re.sub("(?i)^bearer +", "", header))
        if token.scope < scope:
            message = f"this call needs a token of {Scope.Name(scope)}"
            raise CallError(StatusCode.PERMISSION_DENIED, "SCOPE_TOO_NARROW", message)
        return Caller(Tenant(self._bucket, token.tenant), token, secret)

    def _stream(self, tenant: Tenant, replies: Iterator[Message]) -> Iterator[Message]:
        streams = self._streams.setdefault(tenant.name, threading.Semaphore(STREAMS_PER_TENANT))
        if not streams.acquire(blocking=False):
            raise CallError(
                StatusCode.UNAVAILABLE, "TOO_MANY_STREAMS", "too many streams are open; try again"
            )
        try:
            yield from replies
        finally:
            streams.release()


def first[T](requests: Iterator[T]) -> T:
    if (request := next(requests, None)) is None:
        raise InputError("the call holds no request")
    return request


def _request(parse: Callable[[bytes], Message], content: bytes) -> Message:
    """Left to gRPC, bytes that do not parse would end the call in INTERNAL."""
    try:
        request = parse(content)
    except DecodeError as error:
        raise InputError(f"the request is not the message that this method takes: {error}") from error
    check_events_in(request)
    return request


def _as_call_error(error: Exception) -> CallError:
    if isinstance(error, CallError):
        return error
    if isinstance(error, InputError):
        return CallError(StatusCode.INVALID_ARGUMENT, "BAD_INPUT", str(error))
    if isinstance(error, OutageError):
        note_outage(error)
        return CallError(StatusCode.UNAVAILABLE, "OUTAGE", "a server behind this one is away; try again")
    log.error("a call failed", exc_info=error)
    return CallError(StatusCode.INTERNAL, "INTERNAL", f"{type(error).__name__}; the server's log says where")


def _status(fault: CallError) -> Any:
    status = Status(code=fault.code.value[0], message=str(fault)[:MESSAGE_CHARACTERS])
    status.details.add().Pack(ErrorInfo(reason=fault.reason, domain="screenmine"))
    return rpc_status.to_status(status)
