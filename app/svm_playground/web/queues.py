"""Where computations run, so that heavy work never holds up light work.

A drag frame takes a few milliseconds, and runs on the event loop under a very short deadline.
Everything else goes to a helper process: threads would fight the loop for the interpreter.
"""

import asyncio
import multiprocessing
from collections import deque
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import asynccontextmanager, suppress
from time import perf_counter
from typing import Any, TypeVar

from fastapi import HTTPException

from svm_playground.api.operation import Job, Queue
from svm_playground.deadline import Deadline, TooLongError
from svm_playground.settings import Settings
from svm_playground.web.runtime import prepare_helper

T = TypeVar("T")
Work = Callable[[Deadline], T]

_QUICK_SECONDS = 0.1
_SLICE_SECONDS = 0.002
"""The loop accepts only one new connection between two slices, so a longer one would keep newcomers out."""
_WAITING_SHARE = 0.5
"""Of the deadline. A request that has waited longer is turned away, since it could no longer finish."""
_LARGE_QUEUE = 64
"""A class that drags a large scene together must take turns, and each waiting scene holds a few MB."""
_HEAVY_QUEUE = 4
_GRACE_SECONDS = 15
"""Past the deadline, before a helper that does not answer is stopped."""


def _busy() -> HTTPException:
    return HTTPException(503, "server: is busy. Try again in a moment.", {"Retry-After": "1"})


class _Turns:
    """Lets one request through at a time, and refuses at once when too many wait."""

    def __init__(self, length: int) -> None:
        self._room = length
        self._turn = asyncio.Lock()

    @asynccontextmanager
    async def turn(self, deadline: Deadline) -> AsyncIterator[None]:
        if not self._room:
            raise _busy()
        self._room -= 1
        try:
            try:
                patience = deadline.remaining * _WAITING_SHARE if self._turn.locked() else None
                async with asyncio.timeout(patience):
                    await self._turn.acquire()
            except TimeoutError:
                raise _busy() from None
            try:
                yield
            finally:
                self._turn.release()
        finally:
            self._room += 1


class _PointerQueue:
    """Runs work on the event loop, in order of arrival.

    It works in slices. Between them the loop reads new requests and sends replies, and within one the same
    code stays in the processor's cache.
    """

    def __init__(self, length: int) -> None:
        self._length = length
        self._waiting: deque[tuple[Work[Any], Deadline, Deadline, asyncio.Future[Any]]] = deque()

    def refuse_if_full(self) -> None:
        if len(self._waiting) >= self._length:
            raise _busy()

    def add(self, work: Work[T], deadline: Deadline) -> asyncio.Future[T]:
        self.refuse_if_full()
        loop = asyncio.get_running_loop()
        if not self._waiting:
            loop.call_soon(self._run_slice)
        self._waiting.append((work, deadline, deadline.share(_WAITING_SHARE), reply := loop.create_future()))
        return reply

    def _run_slice(self) -> None:
        pause = Deadline.after(_SLICE_SECONDS)
        while self._waiting and not pause.passed:
            work, deadline, patience, reply = self._waiting.popleft()
            if reply.cancelled():
                continue
            try:
                if patience.passed and self._waiting:
                    raise _busy()
                ends_at = min(perf_counter() + _QUICK_SECONDS, deadline.ends_at)
                reply.set_result(work(Deadline(ends_at, is_first_try=True)))
            except Exception as error:  # It belongs to the request that waits for it.
                reply.set_exception(error)
        if self._waiting:
            asyncio.get_running_loop().call_soon(self._run_slice)


class _Helper:
    def __init__(self, queue: int, niceness: int, modules: Sequence[str]) -> None:
        self._queue, self._setup = _Turns(queue), (niceness, modules)
        self._pool: ProcessPoolExecutor | None = None
        self._process: int | None = None

    def start(self) -> ProcessPoolExecutor:
        if self._pool is None:
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(1, context, prepare_helper, self._setup)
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


class Queues:
    def __init__(self, settings: Settings, modules: Sequence[str] = ()) -> None:
        """The helpers load `modules` as they start, so that no request waits for that."""
        self.settings = settings
        self._pointers = _PointerQueue(settings.queue)
        self.helpers = {
            Queue.LIGHT: _Helper(settings.queue, niceness=0, modules=modules),
            Queue.LARGE: _Helper(_LARGE_QUEUE, niceness=15, modules=modules),
            Queue.BACKGROUND: _Helper(_HEAVY_QUEUE, niceness=19, modules=modules),
        }

    @asynccontextmanager
    async def running(self, _: object) -> AsyncIterator[None]:
        # Starting takes a second, which a first request could not spare.
        for helper in self.helpers.values():
            helper.start()
        try:
            yield
        finally:
            for helper in self.helpers.values():
                helper.stop()

    def refuse_if_full(self) -> None:
        self._pointers.refuse_if_full()

    async def perform(self, job: Job) -> Any:
        deadline = Deadline.after(self.settings.deadline)
        if job.queue is Queue.INSTANT:
            return job.work(deadline)
        if job.queue is not Queue.INLINE:
            return await self.helpers[job.queue].run(job.work, deadline)
        with suppress(TooLongError):
            reply = await self.try_at_once(job.work, deadline)
            # A short deadline also rules out the slow, fine methods, so an unproved answer gets a second try.
            machines = reply.get("machines", [reply])
            is_unsettled = any(
                each.get("slacks") is not None and each["alphas_unique"] is None for each in machines
            )
            if reply.get("status") != "inexact" and not is_unsettled:
                return reply
        return await self.helpers[Queue.LIGHT].run(job.work, deadline)

    async def try_at_once(self, work: Work[T], deadline: Deadline) -> T:
        return await self._pointers.add(work, deadline)
