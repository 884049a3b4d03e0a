"""Running uvicorn, with one worker process or several."""

import socket
import sys
from dataclasses import dataclass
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
        return _bound, (self.host, self.port)


def _bound(host: str, port: int) -> socket.socket:
    """Not yet listening: uvicorn does that once the worker is ready, so no client waits for its start."""
    bound = socket.socket(_family(host))
    bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
    if bound.family == socket.AF_INET6:
        bound.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
    bound.bind((host, port))
    return bound


def serve(settings: Settings, port: int) -> None:
    options: dict[str, Any] = {
        "factory": True,
        "host": settings.host,
        "port": port,
        "workers": settings.workers,
        "forwarded_allow_ips": list(settings.trusted_proxies),
        "log_level": "warning",
        "access_log": False,
        "timeout_worker_healthcheck": 60,  # On a small host, a worker is silent for long while it starts.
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
