"""What the environment may set for a service. Each field is the variable SCREENMINE_<FIELD>."""

from typing import Annotated, Literal

from pydantic import Field, FilePath, PositiveFloat, PositiveInt, SecretStr

from screenmine.runtime.settings import Settings

Address = Annotated[str, Field(pattern=r"^.+:\d+$")]
GrpcUrl = Annotated[str, Field(pattern=r"^grpcs?://.+:\d+$")]


class BucketSettings(Settings):
    s3_url: Annotated[str, Field(pattern=r"^https?://[^/]+/?$")]
    s3_identity: Literal["keys", "web-identity", "container"] = "keys"
    s3_access_key: str | None = None
    s3_secret_key: SecretStr | None = None
    s3_session_token: SecretStr | None = None
    s3_bucket: Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]$")] = "screenmine"
    s3_region: str | None = None
    ca_file: FilePath | None = None
    allow_plaintext: bool = False


class ServiceSettings(BucketSettings):
    listen: Address = "127.0.0.1:7150"
    metrics_listen: Address | None = None
    tls_cert: FilePath | None = None
    tls_key: FilePath | None = None

    nats_url: Annotated[str, Field(pattern=r"^(nats://[^,]+(,nats://[^,]+)*|tls://[^,]+(,tls://[^,]+)*)$")]
    nats_token: SecretStr | None = None
    nats_replicas: Annotated[int, Field(ge=1, le=5)] = 1
    silence_seconds: PositiveFloat = 30
    task_seconds: PositiveFloat = 1800
    sweep_seconds: PositiveFloat = 5

    ocr_url: GrpcUrl | None = None
    triton_url: GrpcUrl | None = None
    triton_models: Annotated[str, Field(pattern=r"^((detector|classifier|reader)(,|$))+$")] = "detector"

    max_events: PositiveInt = 100_000
    max_recording_bytes: PositiveInt = 50 * 10**9
    max_running_jobs: PositiveInt = 20
    max_predict_screenshots: PositiveInt = 100
    retention_days: PositiveFloat | None = None
