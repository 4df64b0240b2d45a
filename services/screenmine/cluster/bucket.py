"""The services' store: an S3 bucket, through the plain S3 API alone."""

import re
import ssl
from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from http import HTTPStatus
from io import BytesIO
from typing import Self
from urllib.parse import urlsplit

import urllib3
from minio import Minio
from minio.datatypes import Object
from minio.deleteobjects import DeleteObject
from minio.error import MinioException, S3Error
from urllib3.exceptions import HTTPError, MaxRetryError, SSLError

from screenmine.cluster import identity
from screenmine.cluster.errors import OutageError, UntrustedError
from screenmine.cluster.settings import BucketSettings
from screenmine.cluster.transport import check_plaintext
from screenmine.errors import InputError

CONNECTIONS = 32
TIMEOUT = urllib3.Timeout(connect=5, read=60)
RETRIES = urllib3.Retry(
    connect=1,
    read=1,
    other=0,
    status=3,
    status_forcelist=(429, 500, 502, 503, 504),
    backoff_factor=0.2,
    allowed_methods=None,
    # A MinIO that is starting asks for a minute, and is ready within a second.
    respect_retry_after_header=False,
)
"""For a kept connection that has gone stale, and for the passing errors that S3 tells its clients to expect.
All of our requests may be repeated. Callers wait out longer outages."""
PART_BYTES = 1 << 30
"""So large that objects go up in one piece: the parts of an interrupted upload would escape erasure."""
WRONG_REGION = (HTTPStatus.MOVED_PERMANENTLY, HTTPStatus.BAD_REQUEST)
AMAZON_REGION = re.compile(r"[.-]([a-z]{2}(?:-[a-z]+)+-\d+)\.(?:vpce\.)?amazonaws\.com")


@dataclass(frozen=True)
class Bucket(MutableMapping[str, bytes]):
    """The objects whose keys start with `prefix`, by the rest of their keys."""

    client: Minio
    name: str
    prefix: str = ""

    @classmethod
    def connect(cls, settings: BucketSettings) -> Self:
        url = urlsplit(settings.s3_url)
        if url.scheme != "https":
            check_plaintext(settings.s3_url, settings.allow_plaintext)
        # At Amazon, the client goes to the region that it is given, whatever the address says.
        if (named := AMAZON_REGION.search(url.netloc)) and settings.s3_region not in (None, named[1]):
            raise InputError(
                f"SCREENMINE_S3_REGION is {settings.s3_region}, but {url.netloc} is in {named[1]}; unset it"
            )
        pool = urllib3.PoolManager(
            maxsize=CONNECTIONS,
            timeout=TIMEOUT,
            retries=RETRIES,
            ca_certs=settings.ca_file and str(settings.ca_file),
        )
        client = Minio(
            url.netloc,
            credentials=identity.provider(settings, pool),
            secure=url.scheme == "https",
            region=settings.s3_region,
            http_client=pool,
        )
        return cls(client, settings.s3_bucket)

    def create(self, region: str | None = None) -> None:
        with _reaching():
            try:
                if not self.client.bucket_exists(self.name):
                    self.client.make_bucket(self.name, region)
            except S3Error as error:
                named = error.response.headers.get("x-amz-bucket-region")
                # A store whose address has no region tells it only when a request has the wrong one.
                if named and not region and error.code == "AuthorizationHeaderMalformed":
                    self.create(named)
                elif named and error.response.status in WRONG_REGION:
                    raise InputError(
                        f"the bucket {self.name} is in {named}, which SCREENMINE_S3_URL or "
                        "SCREENMINE_S3_REGION contradicts; change those, or name another bucket"
                    ) from error
                # The services start together, and another may have been quicker.
                elif error.code != "BucketAlreadyOwnedByYou":
                    raise

    def under(self, prefix: str) -> Bucket:
        return Bucket(self.client, self.name, self.prefix + prefix)

    def __getitem__(self, key: str) -> bytes:
        with _reaching():
            response = self.client.get_object(self.name, self.prefix + key)
            try:
                return response.read()
            finally:
                response.release_conn()

    def __contains__(self, key: object) -> bool:
        try:
            with _reaching():
                self.client.stat_object(self.name, f"{self.prefix}{key}")
        except KeyError:
            return False
        return True

    def __setitem__(self, key: str, content: bytes) -> None:
        with _reaching():
            self.client.put_object(
                self.name, self.prefix + key, BytesIO(content), len(content), part_size=PART_BYTES
            )

    def __delitem__(self, key: str) -> None:
        with _reaching():
            self.client.remove_object(self.name, self.prefix + key)

    def __iter__(self) -> Iterator[str]:
        return self.after("")

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def after(self, start: str) -> Iterator[str]:
        """The keys that sort after `start`, in order."""
        return (key for key, _ in self._list(start_after=self.prefix + start if start else None))

    def folders(self) -> list[str]:
        return [key.removesuffix("/") for key, _ in self._list(recursive=False) if key.endswith("/")]

    def sizes(self) -> dict[str, int]:
        return {key: entry.size or 0 for key, entry in self._list()}

    def times(self) -> dict[str, datetime]:
        return {key: entry.last_modified for key, entry in self._list() if entry.last_modified}

    def clear(self) -> None:
        doomed = [DeleteObject(self.prefix + key) for key in self]
        with _reaching():
            for error in self.client.remove_objects(self.name, doomed):
                raise OutageError(f"the store would not erase an object: {error.code}")

    def _list(self, start_after: str | None = None, recursive: bool = True) -> Iterator[tuple[str, Object]]:
        with _reaching():
            for entry in self.client.list_objects(self.name, self.prefix, recursive, start_after):
                yield str(entry.object_name).removeprefix(self.prefix), entry


@contextmanager
def _reaching() -> Iterator[None]:
    try:
        yield
    except S3Error as error:
        if error.code == "NoSuchKey":
            raise KeyError(error.object_name) from None
        raise OutageError(f"the store answers {error.code}") from error
    except (MinioException, HTTPError) as error:
        match error:
            case MaxRetryError(reason=SSLError(args=[ssl.SSLCertVerificationError() as refusal])):
                raise UntrustedError("the store", refusal) from error
        raise OutageError(f"the store cannot be reached ({type(error).__name__})") from error
