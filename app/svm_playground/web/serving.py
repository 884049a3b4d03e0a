"""Running uvicorn, with one worker process or several."""

import socket
import sys
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

import uvicorn
from uvicorn.supervisors import Multiprocess

from svm_playground.settings import Settings

_APP = "svm_playground.web.application:create_server"


@dataclass(frozen=True)
class _PerWorkerSocket:
    """Unpickles as a new SO_REUSEPORT socket in each worker, so that Linux balances the connections.

    With one shared socket, the worker that wakes first can accept most clients, and be slow for them all.
    """

    host: str
    port: int

    def __reduce__(self) -> tuple[Any, ...]:
        listen = partial(socket.create_server, family=_family(self.host), reuse_port=True)
        return listen, ((self.host, self.port),)


def serve(settings: Settings, port: int) -> None:
    options: dict[str, Any] = {
        "factory": True,
        "host": settings.host,
        "port": port,
        "workers": settings.workers,
        "forwarded_allow_ips": list(settings.trusted_proxies),
        "log_level": "warning",
        "access_log": False,
    }
    if settings.workers > 1 and sys.platform == "linux":
        sockets = [cast(socket.socket, _PerWorkerSocket(settings.host, port))]
        Multiprocess(uvicorn.Config(_APP, **options), sockets=sockets).run()
    else:
        uvicorn.run(_APP, **options)


def free_port(host: str, port: int) -> int:
    with socket.create_server((host, port), family=_family(host)) as probe:
        return int(probe.getsockname()[1])


def _family(host: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in host else socket.AF_INET
