"""Tokens, of which the bucket holds only digests."""

import hashlib
import hmac
import re
import secrets
import time
from collections.abc import Iterator

from grpc import StatusCode

from screenmine.cluster.bucket import Bucket
from screenmine.cluster.catalog import ID, erase, ids
from screenmine.cluster.errors import CallError, not_found
from screenmine.errors import InputError
from screenmine.v1.storage_pb2 import StoredToken
from screenmine.v1.token_service_pb2 import SCOPE_ADMIN, SCOPE_PREDICT, CreateTokenRequest, Token

SECRET = re.compile(r"smt_([0-9a-f]{16})_[0-9a-f]{64}")
"""An id to find it by, and 256 random bits: too many to search, so a plain digest protects them."""
LONGEST_LIFE_SECONDS = 100 * 365 * 24 * 3600
"""A later end is a time in milliseconds, and its token would never expire."""


class Tokens:
    def __init__(self, root: Bucket) -> None:
        self._stored = root.under("tokens/")

    def create(self, tenant: str, request: CreateTokenRequest) -> Token:
        if not re.fullmatch(ID, tenant):
            raise InputError(f"the tenant {tenant!r} is not up to 63 lower-case letters, digits and hyphens")
        _check(request)
        key = secrets.token_hex(8)
        secret = f"smt_{key}_{secrets.token_hex(32)}"
        token = Token(name=f"tokens/{key}", tenant=tenant, scope=request.scope, note=request.note)
        token.routine = request.routine
        if request.HasField("expire_time"):
            token.expire_time.seconds = request.expire_time.seconds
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
        erase((self._stored, key))

    def verify(self, secret: str) -> Token:
        if match := SECRET.fullmatch(secret):
            stored = self._load(match[1])
            if hmac.compare_digest(stored.sha256, _digest(secret)):
                if stored.token.HasField("expire_time") and stored.token.expire_time.seconds <= time.time():
                    raise CallError(StatusCode.UNAUTHENTICATED, "TOKEN_EXPIRED", "the token has expired")
                return stored.token
        raise CallError(StatusCode.UNAUTHENTICATED, "BAD_TOKEN", "the token is missing, wrong or revoked")

    def _load(self, key: str) -> StoredToken:
        return StoredToken.FromString(self._stored.get(key, b""))


def _check(request: CreateTokenRequest) -> None:
    if not SCOPE_PREDICT <= request.scope <= SCOPE_ADMIN:
        raise InputError("a token needs a scope")
    life = request.expire_time.seconds - time.time()
    if request.HasField("expire_time") and not 0 < life < LONGEST_LIFE_SECONDS:
        raise InputError("a token must expire in the future, and within 100 years")
    if request.routine:
        ids(request.routine, "routines")
        if request.scope != SCOPE_PREDICT:
            raise InputError("only a token of the scope predict can be limited to a routine")


def _digest(secret: str) -> bytes:
    return hashlib.sha256(secret.encode()).digest()
