"""What the environment may set. Each field is the variable SCREENMINE_<FIELD>."""

from pathlib import Path
from typing import Self

from platformdirs import user_cache_path
from pydantic import Field, PositiveFloat, PositiveInt, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from screenmine.errors import InputError


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="SCREENMINE_", env_ignore_empty=True)

    cache_dir: Path = Field(default_factory=lambda: user_cache_path("screenmine", appauthor=False))
    cache_days: PositiveFloat = 30
    workers: PositiveInt | None = None
    paddleocr_weights: Path | None = None

    @classmethod
    def load(cls) -> Self:
        try:
            return cls()
        except ValidationError as error:
            # Without the values, which may be secrets.
            faults = (
                f"SCREENMINE_{str(fault['loc'][0]).upper()}: {fault['msg']}" for fault in error.errors()
            )
            raise InputError("; ".join(faults)) from None
