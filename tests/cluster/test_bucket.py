"""Answers that S3 documents, and that a healthy MinIO cannot be made to give."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from screenmine.cluster import bucket
from screenmine.cluster.errors import OutageError
from screenmine.cluster.settings import BucketSettings

SLOW_DOWN = 503, b"<Error><Code>SlowDown</Code></Error>"


@pytest.fixture
def answering(monkeypatch):
    """Makes a bucket whose store gives these statuses and bodies in turn."""
    monkeypatch.setattr(bucket, "RETRIES", bucket.RETRIES.new(backoff_factor=0))
    answers = []

    class Store(BaseHTTPRequestHandler):
        def answer(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, body = answers.pop(0)
            self.send_response(status)
            self.send_header("Content-Type", "application/xml")
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_HEAD = do_PUT = answer  # noqa: N815

    def connect(*given):
        answers.extend(given)
        url = f"http://127.0.0.1:{server.server_port}"
        return bucket.Bucket.connect(BucketSettings(s3_url=url, s3_access_key="a", s3_secret_key="b"))

    with HTTPServer(("127.0.0.1", 0), Store) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield connect
        server.shutdown()
    assert not answers


def test_a_passing_error_is_ridden_out(answering):
    store = answering((500, b""), (200, b""), SLOW_DOWN, SLOW_DOWN, (200, b"content"))
    store["key"] = b"content"
    assert store["key"] == b"content"


def test_a_lasting_error_is_an_outage_and_not_a_missing_object(answering):
    with pytest.raises(OutageError):
        answering(*[SLOW_DOWN] * 4).get("key")


def test_a_bucket_that_another_service_has_just_made_will_do(answering):
    answering((404, b""), (409, b"<Error><Code>BucketAlreadyOwnedByYou</Code></Error>")).create()


def test_a_bucket_that_belongs_to_somebody_else_will_not(answering):
    with pytest.raises(OutageError, match="BucketAlreadyExists"):
        answering((404, b""), (409, b"<Error><Code>BucketAlreadyExists</Code></Error>")).create()
