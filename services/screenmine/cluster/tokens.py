"""Tokens, of which the bucket holds only digests."""

import hashlib
import hmac
import re
import secrets
from collections.abc import Iterator

from grpc import StatusCode

from screenmine.cluster.bucket import Bucket
from screenmine.cluster.catalog import ID, ids
from screenmine.cluster.errors import CallError, not_found
from screenmine.errors import InputError
from screenmine.v1.storage_pb2 import StoredToken
from screenmine.v1.token_service_pb2 import SCOPE_ADMIN, SCOPE_PREDICT, Scope, Token

SECRET = re.compile(r"smt_([0-9a-f]{16})_[0-9a-f]{64}")
"""An id to find it by, and 256 random bits: too many to search, so a plain digest protects them."""


class Tokens:
    def __init__(self, root: Bucket) -> None:
        self._stored = root.under("tokens/")

    def create(self, tenant: str, scope: Scope, note: str) -> Token:
        if not re.fullmatch(ID, tenant):
            raise InputError(f"the tenant {tenant!r} is not up to 63 lower-case letters, digits and hyphens")
        if not SCOPE_PREDICT <= scope <= SCOPE_ADMIN:
            raise InputError("a token needs a scope")
        key = secrets.token_hex(8)
        secret = f"smt_{key}_{secrets.token_hex(32)}"
        token = Token(name=f"tokens/{key}", tenant=tenant, scope=scope, note=note)
        token.create_time.GetCurrentTime()
        self._stored[key] = StoredToken(token=token, sha256=_digest(secret)).SerializeToString()
        token.secret = secret
        return token

    def of(self, tenant: str, after: str = "") -> Iterator[Token]:
        for key in self._stored.after(after.removeprefix("tokens/")):
            if (token := self._load(key).token).tenant == tenant:
                yield token

    def revoke(self, tenant: str, name: str) -> None:
        (key,) = ids(name, "tokens")
        if self._load(key).token.tenant != tenant:
            raise not_found(name)
        del self._stored[key]

    def verify(self, secret: str) -> Token:
        if match := SECRET.fullmatch(secret):
            stored = self._load(match[1])
            if hmac.compare_digest(stored.sha256, _digest(secret)):
                return stored.token
        raise CallError(StatusCode.UNAUTHENTICATED, "BAD_TOKEN", "the token is missing, wrong or revoked")

    def _load(self, key: str) -> StoredToken:
        return StoredToken.FromString(self._stored.get(key, b""))


def _digest(secret: str) -> bytes:
    return hashlib.sha256(secret.encode()).digest()
