"""The server's settings. Each is a flag and an environment variable."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from ipaddress import ip_network
from math import isfinite
from re import ASCII, fullmatch
from typing import Any

_STANDARD_VARIABLES = {"port": "PORT", "trusted_proxies": "FORWARDED_ALLOW_IPS"}
"""What container hosts and uvicorn call these settings."""


class SettingError(ValueError):
    pass


_MAX_BODY = 30_000_000
"""A million numbers in full take up to 26 MB."""


def _whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and lowest <= int(text) <= highest):
            raise SettingError(f"must be a whole number from {lowest} to {highest}")
        return int(text)

    return parse


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = 0
    if not (isfinite(seconds) and seconds > 0):
        raise SettingError("must be a number of seconds above 0")
    return seconds


def _path_prefix(text: str) -> str:
    if not fullmatch(r"[A-Za-z0-9_.~/-]*", text):
        raise SettingError("must be a path such as /svm")
    return f"/{text.strip('/')}".rstrip("/")


def _origins(text: str) -> tuple[str, ...]:
    origins = tuple(origin.rstrip("/") for origin in text.replace(",", " ").split())
    if not all(fullmatch(r"\*|null|https?://[\w.*:\[\]-]+", origin, ASCII) for origin in origins):
        raise SettingError("must be * or a list of origins such as https://lms.example.edu")
    return origins


def _networks(text: str) -> tuple[str, ...]:
    names = text.replace(",", " ").split()
    try:
        return ("*",) if "*" in names else tuple(str(ip_network(name, strict=False)) for name in names)
    except ValueError:
        raise SettingError("must be * or a list of addresses or networks such as 172.16.0.0/12") from None


def _address(text: str) -> str:
    if not fullmatch(r"(https?://[\w.:\[\]-]+(/[\w.~/-]*)?)?", text, ASCII):
        raise SettingError("must be an address such as https://example.edu/svm")
    return text.rstrip("/")


def _metadata(parse: Callable[[str], object], meaning: str) -> dict[str, object]:
    return {"parse": parse, "meaning": meaning}


@dataclass(frozen=True)
class Settings:
    host: str = field(default="127.0.0.1", metadata=_metadata(str, "the address to listen on"))
    port: int = field(
        default=8000, metadata=_metadata(_whole_number(0, 65535), "the port; 0 picks a free one")
    )
    workers: int = field(
        default=1, metadata=_metadata(_whole_number(1, 256), "how many processes serve requests")
    )
    root_path: str = field(
        default="", metadata=_metadata(_path_prefix, "the sub-path behind a proxy, such as /svm")
    )
    deadline: float = field(default=5.0, metadata=_metadata(_seconds, "the seconds that one solve may take"))
    queue: int = field(
        default=1000,
        metadata=_metadata(_whole_number(1, 10_000), "how many small requests may wait in each worker"),
    )
    max_points: int = field(
        default=10_000, metadata=_metadata(_whole_number(2, 10_000), "the most points in a request")
    )
    max_body: int = field(
        default=_MAX_BODY, metadata=_metadata(_whole_number(1000, _MAX_BODY), "the most bytes in a request")
    )
    lessons: str = field(default="", metadata=_metadata(str, "a folder of your own lessons, to follow ours"))
    public_url: str = field(
        default="", metadata=_metadata(_address, "the address to put in links, if not the request's own")
    )
    frame_ancestors: tuple[str, ...] = field(
        default=("*",), metadata=_metadata(_origins, "the sites that may embed the playground")
    )
    cors_origins: tuple[str, ...] = field(
        default=("*",), metadata=_metadata(_origins, "the sites whose scripts may call the API")
    )
    trusted_proxies: tuple[str, ...] = field(
        default=("127.0.0.1", "::1"),
        metadata=_metadata(_networks, "the proxies whose X-Forwarded-Proto header counts"),
    )

    @classmethod
    def from_environment(cls, environment: Mapping[str, str]) -> "Settings":
        values: dict[str, Any] = {}
        for setting in fields(cls):
            if (variable := _variable_in_use(setting.name, environment)) is None:
                continue
            text = environment[variable]
            try:
                values[setting.name] = setting.metadata["parse"](text)
            except SettingError as error:
                names = f"{flag_for(setting.name)} ({variable})"
                raise SettingError(f"{names} {error}, not {text!r}") from None
        return cls(**values)


def _variable_in_use(name: str, environment: Mapping[str, str]) -> str | None:
    """The name of the environment variable that sets this setting, if any does."""
    own = variable_for(name)
    # For a Service named svm-playground, Kubernetes sets SVM_PLAYGROUND_PORT to a tcp:// address.
    if own in environment and not (name == "port" and environment[own].startswith("tcp://")):
        return own
    standard = _STANDARD_VARIABLES.get(name, "")
    return standard if environment.get(standard) else None


def variable_for(name: str) -> str:
    return f"SVM_PLAYGROUND_{name.upper()}"


def flag_for(name: str) -> str:
    return f"--{name.replace('_', '-')}"
