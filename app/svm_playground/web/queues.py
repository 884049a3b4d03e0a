"""Where computations run, so that heavy work never holds up light work.

A drag update takes a few milliseconds, and runs on the event loop under a very short deadline.
Everything else goes to a helper process: threads would compete with the loop for the GIL.
"""

import asyncio
import multiprocessing
from collections import deque
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import asynccontextmanager, suppress
from time import perf_counter
from typing import Any, TypeVar

from fastapi import HTTPException
from pebble import ProcessExpired, ProcessPool

from svm_playground.api.operation import Job, Queue
from svm_playground.deadline import Deadline, TooLongError
from svm_playground.settings import Settings
from svm_playground.web.runtime import prepare_helper

T = TypeVar("T")
Work = Callable[[Deadline], T]

_INLINE_SECONDS = 0.1
"""The time limit for a job on the event loop. One that needs longer starts again in a helper."""
_SLICE_SECONDS = 0.002
"""The loop accepts only one new connection between two slices, so longer slices would starve new clients."""
_MAX_WAIT_FRACTION = 0.5
"""A request that has waited for this fraction of its deadline gets a 503, since it could hardly finish."""
_LARGE_CAPACITY = 64
"""Enough for a class of students who all drag a large scene. Each waiting request holds a few MB."""
_BACKGROUND_CAPACITY = 4
_MOST_WAITING_BYTES = 200_000_000
"""Of long requests, in all the queues together."""
_GRACE_SECONDS = 15
"""How long a helper may overrun a deadline before it is killed."""


def _busy() -> HTTPException:
    return HTTPException(503, "server: is busy. Try again in a moment.", {"Retry-After": "1"})


class _BoundedLock:
    """A lock that answers 503 when too many requests wait for it, or one has waited too long."""

    def __init__(self, capacity: int) -> None:
        self._free_slots = capacity
        self._lock = asyncio.Lock()

    @asynccontextmanager
    async def held(self, deadline: Deadline) -> AsyncIterator[None]:
        if not self._free_slots:
            raise _busy()
        self._free_slots -= 1
        try:
            try:
                max_wait = deadline.remaining * _MAX_WAIT_FRACTION if self._lock.locked() else None
                async with asyncio.timeout(max_wait):
                    await self._lock.acquire()
            except TimeoutError:
                raise _busy() from None
            try:
                yield
            finally:
                self._lock.release()
        finally:
            self._free_slots += 1


class _InlineQueue:
    """Runs work on the event loop, in order of arrival.

    It works in slices. Between them the loop reads new requests and sends replies, and within one the same
    code stays in the processor's cache.
    """

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._waiting: deque[tuple[Work[Any], Deadline, Deadline, asyncio.Future[Any]]] = deque()

    def refuse_if_full(self) -> None:
        if len(self._waiting) >= self._capacity:
            raise _busy()

    def add(self, work: Work[T], deadline: Deadline) -> asyncio.Future[T]:
        self.refuse_if_full()
        loop = asyncio.get_running_loop()
        if not self._waiting:
            loop.call_soon(self._run_slice)
        self._waiting.append(
            (work, deadline, deadline.share(_MAX_WAIT_FRACTION), reply := loop.create_future())
        )
        return reply

    def _run_slice(self) -> None:
        slice_end = Deadline.after(_SLICE_SECONDS)
        while self._waiting and not slice_end.passed:
            work, deadline, max_wait, reply = self._waiting.popleft()
            if reply.cancelled():
                continue
            try:
                if max_wait.passed and self._waiting:
                    raise _busy()
                ends_at = min(perf_counter() + _INLINE_SECONDS, deadline.ends_at)
                reply.set_result(work(Deadline(ends_at, is_first_try=True)))
            except Exception as error:  # Raised in the waiting request, not in the loop.
                reply.set_exception(error)
        if self._waiting:
            asyncio.get_running_loop().call_soon(self._run_slice)


class _Helper:
    """One process and the queue for it. The pool replaces a process that crashes or overruns."""

    def __init__(self, capacity: int, niceness: int, modules: Sequence[str]) -> None:
        self._lock, self._setup = _BoundedLock(capacity), (niceness, modules)
        self._pool: ProcessPool | None = None

    def start(self) -> ProcessPool:
        # Reading `active` starts a new pool's process. It turns false if the process dies between jobs.
        while not (self._pool and self._pool.active):
            self.stop()
            self._pool = ProcessPool(1, 0, prepare_helper, self._setup, multiprocessing.get_context("spawn"))
        return self._pool

    def stop(self) -> None:
        if self._pool:
            self._pool.stop()
            self._pool.join()
        self._pool = None

    async def run(self, work: Work[T], deadline: Deadline) -> T:
        async with self._lock.held(deadline):
            try:
                # Unlike the pool's own timeout, this covers a slow start. Cancelling a job kills its process.
                async with asyncio.timeout(deadline.remaining + _GRACE_SECONDS):
                    return await asyncio.wrap_future(self.start().schedule(work, [deadline]))
            except (TimeoutError, ProcessExpired, BrokenExecutor):
                raise _busy() from None


class Queues:
    def __init__(self, settings: Settings, modules: Sequence[str] = ()) -> None:
        """The helpers load `modules` as they start, so that no request waits for that."""
        self.settings = settings
        self._inline = _InlineQueue(settings.queue)
        self._waiting_bytes = 0
        self.helpers = {
            Queue.LIGHT: _Helper(settings.queue, niceness=0, modules=modules),
            Queue.LARGE: _Helper(_LARGE_CAPACITY, niceness=15, modules=modules),
            Queue.BACKGROUND: _Helper(_BACKGROUND_CAPACITY, niceness=19, modules=modules),
        }

    @asynccontextmanager
    async def running(self, _: object) -> AsyncIterator[None]:
        # A helper takes a second to start, which would come out of the first request's deadline.
        for helper in self.helpers.values():
            helper.start()
        try:
            yield
        finally:
            for helper in self.helpers.values():
                helper.stop()

    def refuse_if_full(self) -> None:
        self._inline.refuse_if_full()

    async def perform(self, job: Job) -> Any:
        if self._waiting_bytes + job.size > _MOST_WAITING_BYTES:
            raise _busy()
        self._waiting_bytes += job.size
        try:
            return await self._perform(job)
        finally:
            self._waiting_bytes -= job.size

    async def _perform(self, job: Job) -> Any:
        deadline = Deadline.after(self.settings.deadline)
        if job.queue is Queue.INSTANT:
            return job.work(deadline)
        if job.queue is not Queue.INLINE:
            return await self.helpers[job.queue].run(job.work, deadline)
        with suppress(TooLongError):
            reply = await self._run_inline(job.work, deadline)
            if job.is_settled(reply):
                return reply
        return await self.helpers[Queue.LIGHT].run(job.work, deadline)

    async def _run_inline(self, work: Work[T], deadline: Deadline) -> T:
        return await self._inline.add(work, deadline)
