"""The cloud's identities. A server on loopback stands in for the cloud, and hands out MinIO's sessions."""

import json
import os
import threading
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qs

import pytest
from minio.credentials import AssumeRoleProvider

from screenmine.cluster.bucket import Bucket
from screenmine.cluster.context import Context
from screenmine.cluster.errors import OutageError
from screenmine.cluster.settings import BucketSettings, ServiceSettings
from screenmine.errors import InputError

ROLE = "arn:aws:iam::111122223333:role/screenmine"
STS_REPLY = """<AssumeRoleWithWebIdentityResponse xmlns="https://sts.amazonaws.com/doc/2011-06-15/">
<AssumeRoleWithWebIdentityResult><Credentials><AccessKeyId>{AccessKeyId}</AccessKeyId>
<SecretAccessKey>{SecretAccessKey}</SecretAccessKey><SessionToken>{Token}</SessionToken>
<Expiration>{Expiration}</Expiration></Credentials></AssumeRoleWithWebIdentityResult>
</AssumeRoleWithWebIdentityResponse>"""
identities = pytest.mark.parametrize("identity", ["web-identity", "container"])


@pytest.fixture(scope="module")
def store(machines):
    machine = machines()
    machine.start("minio")
    context, settings = Context.of(ServiceSettings(**machine.settings)), machine.settings
    context.patiently(context.bucket.create)
    context.bucket["key"] = b"content"
    keys = {name: settings[f"s3_{name}"] for name in ("access_key", "secret_key")}
    source = AssumeRoleProvider(sts_endpoint=settings["s3_url"], **keys)
    return SimpleNamespace(url=settings["s3_url"], session=source.retrieve())


@pytest.fixture(autouse=True)
def cloud(store, monkeypatch, tmp_path):
    """It knows the pod by the token in `token`, and notes each that it is shown."""
    cloud = SimpleNamespace(token=tmp_path / "token", shown=[], life=timedelta(hours=1), status=200)
    cloud.token.write_text("first-secret\n")

    class Source(BaseHTTPRequestHandler):
        def do_GET(self):
            self.answer(self.headers["Authorization"], json.dumps)

        def do_POST(self):
            form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
            assert (form["Action"], form["RoleArn"]) == (["AssumeRoleWithWebIdentity"], [ROLE])
            self.answer(*form["WebIdentityToken"], STS_REPLY.format_map)

        def answer(self, token, spell):
            cloud.shown.append(token)
            given = {
                "AccessKeyId": store.session.access_key,
                "SecretAccessKey": store.session.secret_key,
                "Token": store.session.session_token,
                "Expiration": f"{datetime.now(UTC) + cloud.life:%Y-%m-%dT%H:%M:%SZ}",
            }
            self.send_response(cloud.status)
            self.end_headers()
            self.wfile.write(spell(given).encode())

    with HTTPServer(("127.0.0.1", 0), Source) as server:
        for name in [name for name in os.environ if name.startswith("AWS_")]:
            monkeypatch.delenv(name)
        for name in "AWS_ENDPOINT_URL_STS", "AWS_CONTAINER_CREDENTIALS_FULL_URI":
            monkeypatch.setenv(name, f"http://127.0.0.1:{server.server_port}/")
        for name in "AWS_WEB_IDENTITY_TOKEN_FILE", "AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE":
            monkeypatch.setenv(name, str(cloud.token))
        monkeypatch.setenv("AWS_ROLE_ARN", ROLE)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield cloud
        server.shutdown()


def bucket(store, **settings):
    return Bucket.connect(BucketSettings(s3_url=store.url, s3_region="us-east-1", **settings))


def test_temporary_keys_work_with_their_session_token_alone(store):
    keys = {"s3_access_key": store.session.access_key, "s3_secret_key": store.session.secret_key}
    assert bucket(store, **keys, s3_session_token=store.session.session_token)["key"] == b"content"
    with pytest.raises(OutageError, match="the store answers"):
        bucket(store, **keys)["key"]


@identities
def test_credentials_are_fetched_once_while_they_last(store, cloud, identity):
    opened = bucket(store, s3_identity=identity)
    assert [opened["key"], opened["key"]] == [b"content"] * 2
    assert cloud.shown == ["first-secret"]


@identities
def test_they_are_renewed_early_with_the_newest_token_and_outlast_an_outage(store, cloud, identity):
    cloud.life = timedelta(minutes=4)
    opened = bucket(store, s3_identity=identity)
    opened["key"]
    cloud.token.write_text("second-secret")
    cloud.status = 403
    assert opened["key"] == b"content"
    assert cloud.shown == ["first-secret", "second-secret"]


@identities
def test_a_refusal_is_an_outage_that_quotes_no_secret(store, cloud, identity):
    cloud.status = 403
    with pytest.raises(OutageError, match="status 403") as caught:
        bucket(store, s3_identity=identity).get("key")
    assert "secret" not in str(caught.value)


def test_no_identity_is_looked_for_unless_it_is_asked_for_and_named(store, cloud, monkeypatch):
    with pytest.raises(InputError, match="needs SCREENMINE_S3_ACCESS_KEY"):
        bucket(store)
    monkeypatch.delenv("AWS_CONTAINER_CREDENTIALS_FULL_URI")
    with pytest.raises(InputError, match="needs AWS_CONTAINER_CREDENTIALS_FULL_URI"):
        bucket(store, s3_identity="container")
    assert not cloud.shown
