"""How the bot is set up: the environment first, then a .env file in the working directory."""

import os
import re
from io import StringIO
from pathlib import Path
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from charset_normalizer import from_bytes
from dotenv import dotenv_values
from pydantic import (
    BaseModel,
    Field,
    NonNegativeInt,
    PositiveInt,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

ENV_FILE = Path(".env")
DEFAULT_DATABASE = Path("hegemon.db")
POSTGRES = re.compile(r"postgres(ql)?(\+\w+)?://", re.IGNORECASE)
EXAMPLES = {
    "database_url": "sqlite:///hegemon.db",
    "shard_ids": "0,1",
    "shard_count": "4",
    "allow_uploads": "false",
    "backup_dir": "/mnt/backups",
    "log_format": "json",
    "monitor_port": "9464",
    "discord_api_url": "https://discord.com/api/v10",
    "discord_gateway_url": "wss://gateway.discord.gg/",
}


class SettingsError(Exception):
    """A set-up that cannot work. The message is one sentence that names the cause and the way out."""


class Ceilings(BaseModel):
    """What `campaigns.limits` allows, where 0 is no limit. Pictures are in five minutes, and other paces in an hour."""

    limit_user_pictures: NonNegativeInt = 300
    limit_server_pictures: NonNegativeInt = 3000
    limit_user_letters: NonNegativeInt = 120
    limit_server_letters: NonNegativeInt = 2000
    limit_turn_letters: NonNegativeInt = 10
    """From one nation to another."""
    limit_user_uploads: NonNegativeInt = 60
    limit_server_uploads: NonNegativeInt = 240
    limit_user_exports: NonNegativeInt = 20
    limit_server_exports: NonNegativeInt = 120
    limit_user_new_games: NonNegativeInt = 60
    limit_server_new_games: NonNegativeInt = 120
    limit_user_solo_games: NonNegativeInt = 50
    limit_user_campaigns: NonNegativeInt = 25
    limit_server_campaigns: NonNegativeInt = 100
    """These three count unfinished games."""


class Settings(BaseSettings, Ceilings):
    """Each field is set by its name in capitals. An empty value is the same as none."""

    model_config = SettingsConfigDict(env_ignore_empty=True, extra="ignore", str_strip_whitespace=True, frozen=True)

    discord_token: SecretStr | None = None
    database_url: str | None = Field(default=None, repr=False)
    shard_ids: Annotated[list[NonNegativeInt] | None, NoDecode] = None
    shard_count: PositiveInt | None = None
    allow_uploads: bool = True
    backup_dir: Path | None = None
    backup_hours: int = Field(default=6, ge=0, le=24 * 365)
    backup_days: int = Field(default=7, ge=1, le=36_500)
    log_level: Literal["debug", "info", "warning", "error"] = "warning"
    log_format: Literal["json", "text"] | None = None
    monitor_host: str = "127.0.0.1"
    monitor_port: int | None = Field(default=None, ge=1, le=65_535)
    discord_api_url: str = EXAMPLES["discord_api_url"]
    discord_gateway_url: str = EXAMPLES["discord_gateway_url"]
    discord_requests_per_second: PositiveInt = 50

    def token(self) -> str:
        typed = self.discord_token.get_secret_value() if self.discord_token else ""
        token = typed.strip(" \t\r\n\"'“”‘’").removeprefix("Bot ")
        if not token:
            raise SettingsError(
                "DISCORD_TOKEN is not set: put your bot's token in .env (see docs/hosting.md), "
                "or try the game without Discord with `hegemon play`."
            )
        if not re.fullmatch(r"[!-~]+", token):
            raise SettingsError("DISCORD_TOKEN holds a space or a character that no token has: copy it again, whole.")
        return token

    @property
    def postgres_url(self) -> str | None:
        """It may hold a password: show only what `storage.addresses` makes of it."""
        return self.database_url if POSTGRES.match(self.database_url or "") else None

    @property
    def shards(self) -> list[int]:
        """Those that this process runs. A bot without shards counts as shard 0."""
        return self.shard_ids or list(range(self.shard_count or 1))

    def database_path(self, default: Path) -> Path:
        """The SQLite file that is named, if one is."""
        named = None if self.postgres_url else self.database_url
        return Path(named.partition(":///")[2]).expanduser() if named else default

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        return re.findall(r"[^\s,;\[\]]+", value) if isinstance(value, str) else value

    @field_validator("log_level", "log_format", mode="before")
    @classmethod
    def _in_any_case(cls, value: object) -> object:
        return value.strip().lower() if isinstance(value, str) else value

    @field_validator("database_url")
    @classmethod
    def _a_database(cls, url: str | None) -> str | None:
        if url and not POSTGRES.match(url) and not re.fullmatch(r"sqlite(\+aiosqlite)?:///(?!:memory:)[^?]+", url):
            raise ValueError("must name a SQLite file or begin with postgresql://")
        return url

    @field_validator("discord_api_url")
    @classmethod
    def _an_api(cls, url: str) -> str:
        parts = urlsplit(url := url.rstrip("/"))
        if parts.scheme not in ("http", "https") or not parts.hostname or not url.endswith("/api/v10"):
            raise ValueError("must be an HTTP address that ends in /api/v10")
        return url

    @field_validator("discord_gateway_url")
    @classmethod
    def _a_gateway(cls, url: str) -> str:
        if (parts := urlsplit(url)).scheme not in ("ws", "wss") or not parts.hostname:
            raise ValueError("must be a WebSocket address")
        return url

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if self.shard_ids and max(self.shard_ids) >= (self.shard_count or 0):
            raise SettingsError(f"SHARD_IDS counts from 0, so set SHARD_COUNT to at least {max(self.shard_ids) + 1}.")
        return self


def load_settings(env_file: Path = ENV_FILE) -> Settings:
    """The file may be missing, and may be saved as any editor saves it."""
    in_file = {name.lower(): value for name, value in _read(env_file).items() if value}
    unset = {name: in_file[name] for name in Settings.model_fields.keys() & in_file if not os.getenv(name.upper())}
    try:
        return Settings(**unset)  # type: ignore[arg-type]
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0])
        fault = problem.get("ctx", {}).get("error") or "cannot be read"
        example = EXAMPLES.get(name, Settings.model_fields[name].default)
        raise SettingsError(f"{name.upper()} {fault}: write it like {name.upper()}={example}") from None


def _read(env_file: Path) -> dict[str, str | None]:
    try:
        data = env_file.read_bytes() if env_file.is_file() else b""
    except OSError as error:
        raise SettingsError(f"{env_file} cannot be read ({error.strerror}): check who may read it.") from error
    if (text := from_bytes(data, threshold=1, cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252"]).best()) is None:
        raise SettingsError(f"{env_file} is not a text file: make it again from .env.example.")
    return dotenv_values(stream=StringIO(str(text), newline=None), interpolate=False)
