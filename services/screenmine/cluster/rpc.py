"""Serves gRPC through the gate, with the standard health check and reflection."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection, reflection_pb2

from screenmine.cluster.context import Context
from screenmine.cluster.gate import Gate
from screenmine.cluster.transport import MESSAGE_LIMITS, check_plaintext
from screenmine.errors import InputError

THREADS = 128
DRAIN_SECONDS = 10
OPTIONS = [
    *MESSAGE_LIMITS,
    # Were ports shared, a second service at the same address would silently get half of the calls.
    ("grpc.so_reuseport", 0),
    # By default, the upload of a client that has vanished would keep its thread for two hours.
    ("grpc.keepalive_time_ms", 60_000),
]
REFLECTIONS = "grpc.reflection.v1.ServerReflection", "grpc.reflection.v1alpha.ServerReflection"
"""The library has only the deprecated v1alpha, whose messages are the same on the wire."""

type Services = Mapping[str, Callable[[grpc.Server], None]]
"""By the full name of a service, what adds its servicer to a server."""


@contextmanager
def serving(context: Context, services: Services) -> Iterator[None]:
    server = grpc.server(ThreadPoolExecutor(THREADS), interceptors=[Gate(context.bucket)], options=OPTIONS)
    checks = health.HealthServicer()
    for name, add in services.items():
        add(server)
        checks.set(name, health_pb2.HealthCheckResponse.SERVING)
    health_pb2_grpc.add_HealthServicer_to_server(checks, server)
    _add_reflection(server, [*services, health.SERVICE_NAME, REFLECTIONS[1]])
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


def _add_reflection(server: grpc.Server, names: list[str]) -> None:
    servicer: Any = reflection.ReflectionServicer(names)
    handler = grpc.stream_stream_rpc_method_handler(
        servicer.ServerReflectionInfo,
        reflection_pb2.ServerReflectionRequest.FromString,
        reflection_pb2.ServerReflectionResponse.SerializeToString,
    )
    server.add_generic_rpc_handlers(
        [
            grpc.method_handlers_generic_handler(name, {"ServerReflectionInfo": handler})
            for name in REFLECTIONS
        ]
    )
