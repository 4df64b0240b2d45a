"""Serves gRPC from the protos' descriptors, with one check of tokens and one form of errors for all."""

import logging
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import grpc
from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass
from google.rpc.error_details_pb2 import ErrorInfo
from google.rpc.status_pb2 import Status
from grpc import StatusCode
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection, reflection_pb2
from grpc_status import rpc_status

from screenmine.cluster.catalog import Tenant
from screenmine.cluster.context import Context, note_outage
from screenmine.cluster.errors import CallError, OutageError
from screenmine.cluster.telemetry import CALL_SECONDS, CALLS
from screenmine.cluster.tokens import Tokens
from screenmine.cluster.transport import MESSAGE_LIMITS, check_plaintext
from screenmine.errors import InputError
from screenmine.v1.token_service_pb2 import SCOPE_MINING, SCOPE_PREDICT, Scope

THREADS = 128
STREAMS_PER_TENANT = 32
"""Uploads, watches and downloads each hold a thread for long, and must leave some for `Predict`."""
DRAIN_SECONDS = 10

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Service:
    """Each method is the function of that name in snake case, from the caller's tenant and the request."""

    descriptor: ServiceDescriptor
    implementations: Sequence[object]
    scope: Scope = SCOPE_MINING
    scopes: dict[str, Scope] = field(default_factory=dict)

    def function(self, method: MethodDescriptor) -> Callable[..., Any]:
        name = re.sub("(?<=.)(?=[A-Z])", "_", method.name).lower()
        function: Callable[..., Any] = next(
            getattr(each, name) for each in self.implementations if hasattr(each, name)
        )
        return function


@contextmanager
def serving(context: Context, services: Sequence[Service]) -> Iterator[None]:
    names = [service.descriptor.full_name for service in services]
    reflecting: Any = reflection_pb2.DESCRIPTOR.services_by_name["ServerReflection"]
    reflector = Service(
        reflecting, [_Reflector([*names, health.SERVICE_NAME, reflecting.full_name])], SCOPE_PREDICT
    )
    # Were ports shared, a second service at the same address would silently get half of the calls.
    server = grpc.server(ThreadPoolExecutor(THREADS), options=[*MESSAGE_LIMITS, ("grpc.so_reuseport", 0)])
    gate = _Gate(context)
    for service in (*services, reflector):
        handlers = {method.name: gate.handler(service, method) for method in service.descriptor.methods}
        server.add_generic_rpc_handlers(
            [grpc.method_handlers_generic_handler(service.descriptor.full_name, handlers)]
        )
    checks = health.HealthServicer()
    health_pb2_grpc.add_HealthServicer_to_server(checks, server)
    for name in names:
        checks.set(name, health_pb2.HealthCheckResponse.SERVING)
    _listen(server, context)
    server.start()
    try:
        yield
    finally:
        checks.enter_graceful_shutdown()
        server.stop(DRAIN_SECONDS).wait()


def check_listener(context: Context) -> None:
    settings = context.settings
    if bool(settings.tls_cert) != bool(settings.tls_key):
        raise InputError("SCREENMINE_TLS_CERT and SCREENMINE_TLS_KEY go together")
    if not settings.tls_cert:
        check_plaintext(settings.listen, settings.allow_plaintext)


def _listen(server: grpc.Server, context: Context) -> None:
    settings = context.settings
    try:
        if settings.tls_cert and settings.tls_key:
            pair = settings.tls_key.read_bytes(), settings.tls_cert.read_bytes()
            server.add_secure_port(settings.listen, grpc.ssl_server_credentials([pair]))
        else:
            server.add_insecure_port(settings.listen)
    except RuntimeError as error:
        raise InputError(
            f"SCREENMINE_LISTEN: {settings.listen} is taken, or its certificate is bad"
        ) from error


class _Reflector:
    def __init__(self, names: list[str]) -> None:
        self._servicer: Any = reflection.ReflectionServicer(names)

    def server_reflection_info(self, _: Tenant, requests: Iterator[Message]) -> Any:
        return self._servicer.ServerReflectionInfo(requests, None)


class _Gate:
    def __init__(self, context: Context) -> None:
        self._bucket = context.bucket
        self._tokens = Tokens(context.bucket)
        self._streams: dict[str, threading.Semaphore] = {}

    def handler(self, service: Service, method: MethodDescriptor) -> "grpc.RpcMethodHandler[Any, Any]":
        """All are served as streams, the same on the wire, to check the token before reading a request."""
        function, scope = service.function(method), service.scopes.get(method.name, service.scope)

        def handle(requests: Iterator[Message], call: grpc.ServicerContext) -> Iterator[Message]:
            code = StatusCode.CANCELLED
            try:
                with CALL_SECONDS.labels(method.name).time():
                    tenant = self._admit(call, scope)
                    reply = function(tenant, requests if method.client_streaming else first(requests))
                    yield from self._stream(tenant, reply) if method.server_streaming else [reply]
                code = StatusCode.OK
            except Exception as error:
                if call.is_active():
                    fault = _as_call_error(error)
                    code = fault.code
                    call.abort_with_status(_status(fault))
            finally:
                CALLS.labels(method.name, code.name).inc()

        request, reply = GetMessageClass(method.input_type), GetMessageClass(method.output_type)
        return grpc.stream_stream_rpc_method_handler(handle, request.FromString, reply.SerializeToString)

    def _admit(self, call: grpc.ServicerContext, scope: Scope) -> Tenant:
        header = str(dict(call.invocation_metadata()).get("authorization", ""))
        token = self._tokens.verify(header.removeprefix("Bearer "))
        if token.scope < scope:
            message = f"this call needs a token of {Scope.Name(scope)}"
            raise CallError(StatusCode.PERMISSION_DENIED, "SCOPE_TOO_NARROW", message)
        return Tenant(self._bucket, token.tenant)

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


def first(requests: Iterator[Any]) -> Any:
    if (request := next(requests, None)) is None:
        raise InputError("the call holds no request")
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
    status = Status(code=fault.code.value[0], message=str(fault))
    status.details.add().Pack(ErrorInfo(reason=fault.reason, domain="screenmine"))
    return rpc_status.to_status(status)
