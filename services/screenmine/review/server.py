"""Serves the page to this machine alone, and only to whoever has its address."""

import secrets
import webbrowser
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment
from wsgiref.util import shift_path_info

from waitress.server import BaseWSGIServer, create_server
from werkzeug.exceptions import Forbidden

from screenmine.errors import InputError
from screenmine.review import pages
from screenmine.review.session import Session

HOST = "127.0.0.1"
THREADS = 8
"""A browser asks for six pictures at once, and one thread may be learning rules."""
LARGEST_REQUEST = 1 << 20
"""Bytes. A change takes a few hundred."""


def listen(session: Session, port: int) -> tuple[BaseWSGIServer, str]:
    """A server that is yet to be run, and its address."""
    token = secrets.token_urlsafe(24)
    application = guarded(pages.application(session), token)
    try:
        server = create_server(
            application, host=HOST, port=port, threads=THREADS, max_request_body_size=LARGEST_REQUEST
        )
    except OSError as error:
        raise InputError(f"port {port}: {error.strerror}; name another with --port") from error
    assert isinstance(server, BaseWSGIServer)
    assert server.socket
    return server, f"http://{HOST}:{server.socket.getsockname()[1]}/{token}/"


def serve(session: Session, port: int, announce: Callable[[str], None], browser: bool) -> None:
    """Until Ctrl+C."""
    server, url = listen(session, port)
    announce(url)
    with TemporaryDirectory(prefix="screenmine-review-") as folder:
        if browser:
            # Every user of the machine can read a browser's command line, so the token goes by a file.
            door = Path(folder, "open.html")
            door.write_text(f'<meta http-equiv="refresh" content="0; url={url}">', "utf-8")
            Thread(target=webbrowser.open, args=[door.as_uri()], daemon=True).start()
        server.run()


def guarded(application: WSGIApplication, token: str) -> WSGIApplication:
    """The token is the first part of each path. A cookie would go to the machine's other servers too."""

    def guard(request: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        given, host = shift_path_info(request) or "", request.get("HTTP_HOST", "")
        has_token = secrets.compare_digest(given.encode(), token.encode())
        is_local = host.partition(":")[0] in (HOST, "localhost")
        is_own = request["REQUEST_METHOD"] == "GET" or request.get("HTTP_ORIGIN") == f"http://{host}"
        refusal = Forbidden("Open the address that `screenmine review` printed.")
        return (application if has_token and is_local and is_own else refusal)(request, respond)

    return guard
