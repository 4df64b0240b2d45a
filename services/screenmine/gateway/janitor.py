"""Erases recordings that are past their retention, and what an interrupted deletion left behind."""

from datetime import UTC, datetime, timedelta
from functools import lru_cache

from screenmine.cluster.bucket import Bucket
from screenmine.cluster.catalog import RecordingPlace, Tenant

REMEMBERED_RECORDINGS = 100_000


def clean(bucket: Bucket, retention_days: float | None) -> None:
    now = datetime.now(UTC)
    for name in bucket.under("tenants/").folders():
        tenant = Tenant(bucket, name)
        # In this order, because an upload writes its record before its data.
        with_data = tenant.shelf("data").folders()
        written = tenant.shelf("recordings").times()
        for key in {*with_data, *written}:
            place = RecordingPlace(tenant, key)
            if key not in written or (
                retention_days and now - _uploaded(place, written[key]) > timedelta(retention_days)
            ):
                place.erase()


@lru_cache(REMEMBERED_RECORDINGS)
def _uploaded(place: RecordingPlace, written: datetime) -> datetime:
    """The record's own word, since a restore writes it anew."""
    return record.update_time.ToDatetime(UTC) if (record := place.record()) else written
