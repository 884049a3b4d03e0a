"""Where computations run, so that heavy work never holds up light work.

A drag frame takes a few milliseconds, and runs on the event loop under a very short deadline.
Everything else goes to a helper process: threads would fight the loop for the interpreter.
"""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import asynccontextmanager, suppress
from importlib import import_module
from typing import TypeVar

from fastapi import HTTPException

from app.settings import Settings
from app.svm.deadline import Deadline
from app.svm.errors import InputError
from app.web.runtime import tune_process

T = TypeVar("T")
Work = Callable[[Deadline], T]

LIGHT_POINTS = 1500
_QUICK_SECONDS = 0.15
_WAITING_SHARE = 0.5
"""Of the deadline. A request that has waited longer is turned away, since it could no longer finish."""
_HEAVY_QUEUE = 4
_GRACE_SECONDS = 15
"""Past the deadline, before a helper that does not answer is stopped."""


def always(_: object) -> bool:
    """For work that is quick whatever its deadline."""
    return True


def _busy() -> HTTPException:
    return HTTPException(503, "server: is busy. Try again in a moment.", {"Retry-After": "1"})


class _Queue:
    """Lets one request through at a time, and refuses at once when too many wait."""

    def __init__(self, length: int) -> None:
        self._room = length
        self._turn = asyncio.Lock()

    def refuse_if_full(self) -> None:
        if not self._room:
            raise _busy()

    @asynccontextmanager
    async def turn(self, deadline: Deadline) -> AsyncIterator[None]:
        self.refuse_if_full()
        self._room -= 1
        try:
            try:
                async with asyncio.timeout(
                    deadline.remaining * _WAITING_SHARE if self._turn.locked() else None
                ):
                    await self._turn.acquire()
            except TimeoutError:
                raise _busy() from None
            try:
                yield
            finally:
                self._turn.release()
        finally:
            self._room += 1


class _Helper:
    def __init__(self, queue: int, niceness: int, modules: Sequence[str]) -> None:
        self._queue, self._setup = _Queue(queue), (niceness, modules)
        self._pool: ProcessPoolExecutor | None = None
        self._process: int | None = None

    def start(self) -> ProcessPoolExecutor:
        if self._pool is None:
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(1, context, _prepare_helper, self._setup)
            others = {child.pid for child in multiprocessing.active_children()}
            self._pool.submit(int)  # The process starts with its first job.
            self._process = next(
                child.pid for child in multiprocessing.active_children() if child.pid not in others
            )
        return self._pool

    def stop(self) -> None:
        for child in multiprocessing.active_children():
            if child.pid == self._process:
                child.kill()
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        self._pool = None

    async def run(self, work: Work[T], deadline: Deadline) -> T:
        async with self._queue.turn(deadline):
            try:
                async with asyncio.timeout(deadline.remaining + _GRACE_SECONDS):
                    return await asyncio.wrap_future(self.start().submit(work, deadline))
            except (TimeoutError, BrokenExecutor):
                self.stop()
                raise _busy() from None


class Runner:
    def __init__(self, settings: Settings, modules: Sequence[str] = ()) -> None:
        """The helpers load `modules` as they start, so that no request waits for that."""
        self.settings = settings
        self._quick = _Queue(settings.queue)
        self._light = _Helper(settings.queue, niceness=0, modules=modules)
        self._heavy = _Helper(_HEAVY_QUEUE, niceness=15, modules=modules)
        # Apart from the last, so that a panel's seconds of work never stand in front of a large scene's drag.
        self._background = _Helper(_HEAVY_QUEUE, niceness=19, modules=modules)

    @asynccontextmanager
    async def running(self, _: object) -> AsyncIterator[None]:
        # Starting takes a second, which the first large solve could not spare.
        self._heavy.start()
        self._background.start()
        try:
            yield
        finally:
            for helper in (self._light, self._heavy, self._background):
                helper.stop()

    def expect_light_work(self) -> None:
        """Starts that helper early, so that a visitor's first import or export does not wait for it."""
        self._light.start()

    def refuse_if_full(self) -> None:
        self._quick.refuse_if_full()

    def refuse_too_many(self, points: int, field: str) -> None:
        if points > self.settings.max_points:
            raise InputError(
                field, f"is over this server's limit of {self.settings.max_points:,} points. Send fewer."
            )

    async def run(
        self,
        work: Work[T],
        *,
        points: int = 0,
        is_heavy: bool = False,
        is_final: Callable[[T], bool] | None = None,
    ) -> T:
        """`work` must be picklable. Work on many `points` is heavy in any case.

        `is_final` marks work that a pointer waits for. If light, it is tried quickly and that result judged.
        """
        self.refuse_too_many(points, "points")
        is_heavy = is_heavy or points > LIGHT_POINTS
        deadline = Deadline.after(self.settings.deadline)
        if is_final and not is_heavy:
            async with self._quick.turn(deadline):
                await asyncio.sleep(0)  # Lets the requests that have arrived join the queue, or be refused.
                result = work(Deadline.after(min(_QUICK_SECONDS, deadline.remaining)))
            if is_final(result):
                return result
        slow_lane = self._heavy if is_final else self._background
        return await (slow_lane if is_heavy else self._light).run(work, deadline)


def _prepare_helper(niceness: int, modules: Sequence[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then stops its helpers.
    threading.Thread(target=_follow_parent, daemon=True).start()
    for module in modules:
        import_module(module)
    tune_process()
    with suppress(AttributeError):  # Windows has no nice.
        os.nice(niceness)


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
