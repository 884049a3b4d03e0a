"""What runs inside a helper process. It imports no web framework, which spares each helper its memory."""

import os
import pickle
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from svm_playground.api.operation import Host, Job
from svm_playground.api.table import OPERATIONS
from svm_playground.deadline import Deadline, ProcessorClock
from svm_playground.errors import InputError
from svm_playground.schema.sharing.links import read_link
from svm_playground.web.runtime import tune_process
from svm_playground.web.warm_up import warm_up_helper

T = TypeVar("T")


def prepare(niceness: int) -> None:
    warm_up_helper()
    tune_process()
    with suppress(AttributeError):  # Windows has no nice.
        os.nice(niceness)


def run(work: Callable[[Deadline], T], seconds: float, clock: ProcessorClock) -> T:
    """The time starts here, when the work has been delivered and unpacked."""
    return work(Deadline.after(seconds, clock))


def answer(name: str, body: bytes, host: Host, deadline: Deadline) -> Any:
    return OPERATIONS[name].job(body, {}, host).work(deadline)


def parse(name: str, body: Any, url_fields: dict[str, str], host: Host, _: Deadline) -> Job:
    """The work comes back as bytes, which the event loop passes on without building a million numbers."""
    job = OPERATIONS[name].job(body, url_fields, host)
    packed = pickle.dumps(job.work)
    return replace(job, work=partial(_run_packed, packed), size=len(packed))


def parse_snapshot(query: str, host: Host, deadline: Deadline) -> Job:
    scene = read_link(query, host.library.scenes)
    if not scene.is_solvable:
        reason = "has too few points, or none of one class, so there is nothing to draw. Add some."
        raise InputError("link", reason)
    return parse("export/{form}", scene.figure_fields(), {"form": "svg"}, host, deadline)


def _run_packed(work: bytes, deadline: Deadline) -> Any:
    return pickle.loads(work)(deadline)
