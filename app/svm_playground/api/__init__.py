"""Every operation of the playground, for any host. Nothing here knows of HTTP."""

import re
from typing import Any
from urllib.parse import parse_qsl

from svm_playground.api.operation import File, Host
from svm_playground.api.table import OPERATIONS
from svm_playground.backends import json
from svm_playground.deadline import Deadline
from svm_playground.errors import InputError
from svm_playground.schema.refusals import suggestion

__all__ = ["Host", "call", "perform"]


def call(name: str, body: Any = None, host: Host | None = None) -> Any:
    """The reply that the server would give, as plain Python values. A refusal is an `InputError`.

    `name` is what follows /api/v1/ in the route, such as "solve", "export/svg" or "import?label=species".
    `body` is the request, as values or as JSON text, or else the file to import.
    """
    reply = perform(name, body, host or Host())
    return reply.text if isinstance(reply, File) else json.loads(json.dumps(reply))


def perform(name: str, body: Any, host: Host) -> Any:
    """Like `call`, but returns a `File`, or values that may still hold arrays."""
    route, _, query = name.partition("?")
    for template in OPERATIONS:
        if match := re.fullmatch(re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", template), route):
            job = OPERATIONS[template].job(body, match.groupdict() or dict(parse_qsl(query, True)), host)
            return job.work(Deadline.after(host.seconds))
    advice = suggestion(route, OPERATIONS, "operations")
    raise InputError("name", f"is not an operation. {advice}", "not_found")
