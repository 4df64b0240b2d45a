"""Erases recordings that are past their retention, and what an interrupted deletion left behind."""

from datetime import UTC, datetime, timedelta

from screenmine.cluster.bucket import Bucket
from screenmine.cluster.catalog import RecordingPlace, Tenant


def clean(bucket: Bucket, retention_days: float | None) -> None:
    now = datetime.now(UTC)
    for name in bucket.under("tenants/").folders():
        tenant = Tenant(bucket, name)
        # In this order, because an upload writes its record before its data.
        with_data = tenant.shelf("data").folders()
        uploaded = tenant.shelf("recordings").times()
        orphans = [key for key in with_data if key not in uploaded]
        expired = [
            key for key in uploaded if retention_days and now - uploaded[key] > timedelta(retention_days)
        ]
        for key in orphans + expired:
            RecordingPlace(tenant, key).erase()
