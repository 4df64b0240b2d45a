"""Who the services are to the store: fixed keys, or an identity that the cloud gives their pod.

The S3 client's own provider falls back to the machine's metadata address. This one asks only the server that
the settings and the pod's variables name.
"""

import json
import logging
import os
import threading
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit
from xml.etree import ElementTree

import urllib3
from minio.credentials.credentials import Credentials
from minio.credentials.providers import Provider, StaticProvider

from screenmine.cluster.errors import OutageError
from screenmine.cluster.settings import BucketSettings
from screenmine.cluster.transport import check_plaintext
from screenmine.errors import InputError

RENEWAL = timedelta(minutes=5)
"""New credentials are fetched this early, so that a short outage of their source does no harm."""
NODE_AGENTS = {"169.254.170.23", "fd00:ec2::23"}
"""Where EKS has the Pod Identity agent of a pod's own node, which speaks plain HTTP."""

log = logging.getLogger(__name__)


def provider(settings: BucketSettings, pool: urllib3.PoolManager) -> Provider:
    if settings.s3_identity == "keys":
        if not (settings.s3_access_key and settings.s3_secret_key):
            raise InputError(
                "the store needs SCREENMINE_S3_ACCESS_KEY and SCREENMINE_S3_SECRET_KEY, "
                "or else SCREENMINE_S3_IDENTITY"
            )
        session = settings.s3_session_token.get_secret_value() if settings.s3_session_token else None
        return StaticProvider(settings.s3_access_key, settings.s3_secret_key.get_secret_value(), session)
    if settings.s3_identity == "web-identity":
        url = os.environ.get("AWS_ENDPOINT_URL_STS") or _regional_sts(_variable("AWS_REGION"))
        role, token = _variable("AWS_ROLE_ARN"), Path(_variable("AWS_WEB_IDENTITY_TOKEN_FILE"))
        fetch = partial(_assume_role, pool, url, role, token)
    else:
        url = _variable("AWS_CONTAINER_CREDENTIALS_FULL_URI")
        fetch = partial(_ask_agent, pool, url, Path(_variable("AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE")))
    if not url.startswith("https://") and urlsplit(url).hostname not in NODE_AGENTS:
        check_plaintext(url, settings.allow_plaintext)
    return _Renewed(fetch)


class _Renewed(Provider):
    def __init__(self, fetch: Callable[[], dict[str, str]]) -> None:
        self._fetch, self._lock = fetch, threading.Lock()
        self._credentials: Credentials | None = None
        self._end = datetime.now(UTC)

    def retrieve(self) -> Credentials:
        with self._lock:
            if self._credentials is None or self._end - datetime.now(UTC) < RENEWAL:
                try:
                    given = self._fetch()
                    end = datetime.fromisoformat(given["Expiration"])
                    self._credentials = Credentials(
                        given["AccessKeyId"], given["SecretAccessKey"], given["Token"]
                    )
                    self._end = end
                except (OSError, urllib3.exceptions.HTTPError, ValueError, KeyError, SyntaxError) as error:
                    # Other messages may quote a reply, and so a secret.
                    cause = error if isinstance(error, OSError) else type(error).__name__
                    outage = OutageError(f"no credentials for the store could be fetched: {cause}")
                    if self._credentials is None or self._end <= datetime.now(UTC):
                        raise outage from None
                    log.warning("%s", outage)
            return self._credentials


def _assume_role(pool: urllib3.PoolManager, url: str, role: str, token: Path) -> dict[str, str]:
    """The token's file is read each time, since the kubelet replaces it."""
    fields = {
        "Action": "AssumeRoleWithWebIdentity",
        "Version": "2011-06-15",
        "RoleArn": role,
        "RoleSessionName": os.environ.get("AWS_ROLE_SESSION_NAME") or "screenmine",
        "WebIdentityToken": token.read_text().strip(),
    }
    reply = pool.request("POST", url, fields=fields, encode_multipart=False, redirect=False)
    parts = ElementTree.fromstring(_body(reply)).iterfind(".//{*}Credentials/*")
    given = {part.tag.rpartition("}")[2]: part.text or "" for part in parts}
    return given | {"Token": given["SessionToken"]}


def _ask_agent(pool: urllib3.PoolManager, url: str, token: Path) -> dict[str, str]:
    reply = pool.request("GET", url, headers={"Authorization": token.read_text().strip()}, redirect=False)
    return dict(json.loads(_body(reply)))


def _body(reply: urllib3.BaseHTTPResponse) -> bytes:
    if reply.status != 200:
        raise OutageError(f"their source answers with the status {reply.status}")
    return reply.data


def _regional_sts(region: str) -> str:
    return f"https://sts.{region}.amazonaws.com{'.cn' * region.startswith('cn-')}"


def _variable(name: str) -> str:
    if not (value := os.environ.get(name)):
        raise InputError(
            f"SCREENMINE_S3_IDENTITY needs {name}, which the cloud sets in a pod that has a role"
        )
    return value
