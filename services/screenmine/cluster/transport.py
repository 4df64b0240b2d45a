"""What is true of every connection, for the services and their client alike."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from screenmine.errors import InputError
from screenmine.logs.files import MAX_SCREENSHOT_BYTES

MAX_MESSAGE_BYTES = 2 * MAX_SCREENSHOT_BYTES
MESSAGE_LIMITS = [
    ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
    ("grpc.max_send_message_length", MAX_MESSAGE_BYTES),
]
RECONNECT_MILLISECONDS = 2000
"""Left alone, gRPC would wait up to two minutes before it tried a restarted server again."""


def is_loopback(address: str) -> bool:
    """Whether HOST:PORT, or a URL, stays on this machine."""
    host = urlsplit(address if "//" in address else f"//{address}").hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def channel_options(address: str) -> list[tuple[str, int]]:
    return [
        ("grpc.max_reconnect_backoff_ms", RECONNECT_MILLISECONDS),
        ("grpc.enable_http_proxy", not is_loopback(address)),
    ]


def check_plaintext(address: str, allowed: bool) -> None:
    if not (allowed or is_loopback(address)):
        raise InputError(
            f"{address.rpartition('@')[2]}: screenshots or secrets would leave this machine in plain text; "
            "use TLS, or set SCREENMINE_ALLOW_PLAINTEXT=true"
        )
