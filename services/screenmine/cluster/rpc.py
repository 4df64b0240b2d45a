"""Serves gRPC from the protos' descriptors, with the standard health check and reflection."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import grpc
from google.protobuf.message import Message
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection, reflection_pb2

from screenmine.cluster.catalog import Tenant
from screenmine.cluster.context import Context
from screenmine.cluster.gate import Gate, Service
from screenmine.cluster.transport import MESSAGE_LIMITS, check_plaintext
from screenmine.errors import InputError
from screenmine.v1.token_service_pb2 import SCOPE_PREDICT

THREADS = 128
DRAIN_SECONDS = 10
OPTIONS = [
    *MESSAGE_LIMITS,
    # Were ports shared, a second service at the same address would silently get half of the calls.
    ("grpc.so_reuseport", 0),
    # By default, the upload of a client that has vanished would keep its thread for two hours.
    ("grpc.keepalive_time_ms", 60_000),
]
REFLECTION_V1 = "grpc.reflection.v1.ServerReflection"
"""The library has only the deprecated v1alpha, whose messages are the same on the wire."""


@contextmanager
def serving(context: Context, services: Sequence[Service]) -> Iterator[None]:
    named = {service.descriptor.full_name: service for service in services}
    reflecting: Any = reflection_pb2.DESCRIPTOR.services_by_name["ServerReflection"]
    reflector = _Reflector([*named, health.SERVICE_NAME, reflecting.full_name])
    checks = health.HealthServicer()
    for name in named:
        checks.set(name, health_pb2.HealthCheckResponse.SERVING)
    named |= dict.fromkeys(
        [reflecting.full_name, REFLECTION_V1], Service(reflecting, [reflector], SCOPE_PREDICT)
    )

    server, gate = grpc.server(ThreadPoolExecutor(THREADS), options=OPTIONS), Gate(context.bucket)
    for name, service in named.items():
        handlers = {method.name: gate.handler(service, method) for method in service.descriptor.methods}
        server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(name, handlers)])
    health_pb2_grpc.add_HealthServicer_to_server(checks, server)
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
