"""Settings, from the environment or a `.env` file."""

import os
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from adapters.chat import CannotStart
from engine.messages import msg


class Settings(BaseSettings):
    """Each field is a variable of the same name in capitals."""

    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = None
    slack_bot_token: SecretStr | None = None
    slack_app_token: SecretStr | None = None
    recess_db: str = Field("recess.db", repr=False)  # a URL may hold a password
    recess_host: str = "127.0.0.1"
    recess_port: int = Field(8080, ge=0, le=65535)
    recess_web: bool = False  # beside Discord and Slack; with neither, it is on anyway
    recess_web_url: str = Field("", pattern=r"^(https?://[\w.:\[\]-]+(/[\w./-]*)?)?$")
    recess_web_hosts: Annotated[list[str], NoDecode] = []
    recess_web_rooms: Annotated[list[str], NoDecode] = Field(["Classroom"], min_length=1)
    recess_slack_prefix: str = Field("", pattern=r"^[a-z0-9_-]{0,16}$")
    recess_discord_shard_count: int | None = Field(None, ge=1)
    recess_discord_shard_ids: Annotated[list[int] | None, NoDecode] = None
    recess_discord_api_url: str | None = None
    recess_discord_gateway_url: str | None = None
    recess_slack_api_url: str | None = None

    @field_validator("recess_discord_shard_ids", "recess_web_hosts", "recess_web_rooms", mode="before")
    @classmethod
    def _split(cls, given: Any) -> Any:
        if not isinstance(given, str):
            return given
        return [item.strip() for item in given.split(",") if item.strip()]

    @field_validator("recess_db")
    @classmethod
    def _can_name_a_file(cls, given: str) -> str:
        try:
            os.fsencode(given)
        except UnicodeEncodeError:
            # Not translated: pydantic makes plain text of it, as of its own reasons.
            raise ValueError("this system's locale cannot spell it, so set LANG=C.UTF-8") from None
        return given

    @property
    def uses_postgres(self) -> bool:
        return self.recess_db.startswith(("postgresql://", "postgres://"))

    @property
    def sqlite_path(self) -> Path:
        return Path(self.recess_db).expanduser()

    @property
    def secrets(self) -> list[str]:
        tokens = (self.discord_token, self.slack_bot_token, self.slack_app_token)
        return [reveal(token) for token in tokens if token]


def reveal(token: SecretStr | None) -> str:
    return token.get_secret_value().strip() if token else ""


def load_settings() -> Settings:
    """Read the settings, or raise CannotStart naming the one that is wrong."""
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0]).upper()
        raise CannotStart(
            msg(
                "The setting {name} is wrong: {reason}. Mend it in .env or the environment.",
                name=name,
                reason=problem["msg"],
            )
        ) from None
    except (OSError, UnicodeError):
        raise CannotStart(
            msg("The file .env cannot be read. Save it as UTF-8 text that Recess may read.")
        ) from None
