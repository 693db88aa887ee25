"""The operator's settings, read from MATCHREEL_* environment variables."""

from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import AfterValidator, Field, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from engine.domain.errors import SetupError

UserPath = Annotated[Path, AfterValidator(Path.expanduser)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="MATCHREEL_", env_ignore_empty=True, frozen=True)

    home: UserPath = Field(default_factory=lambda: user_data_path("matchreel", appauthor=False))
    """Where everything is stored."""
    weights: UserPath | None = None
    """An Ultralytics checkpoint to use instead of the official download."""
    detector: Literal["auto", "field"] = "auto"
    """`field` uses the built-in detector and downloads nothing."""


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        name = f"MATCHREEL_{problem['loc'][0]}".upper()
        raise SetupError(f"{name} cannot be used: {problem['msg']}.") from error
