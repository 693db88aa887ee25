"""The operator's settings, from MATCHREEL_* environment variables and from what `setup` stored."""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal

from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    HttpUrl,
    PositiveFloat,
    SecretStr,
    ValidationError,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from matchreel.domain.errors import SetupError

STORED_FILE = "settings.json"
UserPath = Annotated[Path, AfterValidator(Path.expanduser)]


def _host_names(hosts: str | Iterable[str]) -> list[str]:
    listed = hosts.replace(",", " ").split() if isinstance(hosts, str) else hosts
    return [host.casefold().strip("[]") for host in listed]


def _stripped(text: object) -> object:
    return text.strip() if isinstance(text, str) else text


def _root_url(typed: str) -> str:
    url = HttpUrl(typed.strip() if "://" in typed else f"https://{typed.strip()}")
    if url.path != "/" or url.query or url.fragment or url.username:
        raise ValueError("give the address alone, such as https://reels.example.org")
    return str(url).rstrip("/")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="MATCHREEL_", env_ignore_empty=True, frozen=True)

    home: UserPath = Field(default_factory=lambda: user_data_path("matchreel", appauthor=False))
    """Where everything is stored."""
    weights: UserPath | None = None
    """An Ultralytics checkpoint to use instead of the official download."""
    detector: Literal["auto", "field"] = "auto"
    """`field` uses the built-in detector and downloads nothing."""
    commentary: UserPath | None = None
    """A text file of the club's own sentences for tennis points."""
    database_url: SecretStr | None = None
    """PostgreSQL instead of SQLite."""
    allowed_hosts: Annotated[frozenset[str], NoDecode, BeforeValidator(_host_names)] = frozenset()
    """Hosts that links may reach although their address is private, with commas between."""
    keep_days: PositiveFloat | None = None
    """After this long a match is deleted. By default none ever is."""
    public_url: Annotated[str, AfterValidator(_root_url)] | None = None
    """The HTTPS address at which parents reach the page."""
    telegram_token: Annotated[SecretStr | None, BeforeValidator(_stripped)] = None
    telegram_owner: int | None = None
    telegram_api: str | None = None
    """The root URL of a self-hosted Bot API server."""


def read_settings() -> Settings:
    """A variable wins over a stored setting."""
    given = settings_with()
    return settings_with(
        **{k: v for k, v in _stored(given).items() if k not in given.model_fields_set}
    )


def store_setting(name: str, value: str) -> None:
    """In the home folder, for this user alone. A backup leaves it out."""
    stored, path = _stored(settings := settings_with()), settings.home / STORED_FILE
    with open(path, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        json.dump(stored | {name: value}, file, indent=2)


def _stored(settings: Settings) -> dict[str, str]:
    try:
        return dict(json.loads((path := settings.home / STORED_FILE).read_bytes()))
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, ValueError, TypeError):
        raise SetupError(f'{path} cannot be read, so delete it and run "setup" again.') from None


def settings_with(**values: Any) -> Settings:
    try:
        return Settings(**values)
    except ValidationError as error:
        problem = error.errors()[0]
        name = f"MATCHREEL_{problem['loc'][0]}".upper()
        why = problem["msg"].removeprefix("Value error, ")
        raise SetupError(f"{name} cannot be used: {why}.") from error
