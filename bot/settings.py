"""The host's settings, from the environment or `.env`."""

from platformdirs import user_data_path
from pydantic import SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.errors import StartupError

HOW_TO_GET_A_TOKEN = (
    "create an application at https://discord.com/developers/applications, press Reset Token on its Bot "
    "page, and put DISCORD_TOKEN=<the token> in a file called .env here"
)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    oddmiss_db: str = str(user_data_path("oddmiss", appauthor=False) / "oddmiss.db")
    oddmiss_guild_id: int | None = None

    @property
    def token(self) -> str:
        return self.discord_token.get_secret_value().strip().strip("\"'“”<>").removeprefix("Bot ")


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError:
        raise StartupError(
            "ODDMISS_GUILD_ID must be the number that Copy Server ID gives, or be left out."
        ) from None
    except (UnicodeDecodeError, OSError):
        raise StartupError("Cannot read .env: save it as UTF-8 text that this user may read.") from None
