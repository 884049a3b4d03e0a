"""Where computations run, so that heavy work never holds up light work.

A drag update takes a few milliseconds, and runs on the event loop under a very short deadline.
Everything else goes to a helper process: threads would compete with the loop for the GIL.
"""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from time import perf_counter
from typing import Any, TypeVar

from svm_playground.api.operation import Job, Queue
from svm_playground.deadline import Deadline, ProcessorClock, StarvedError, TooLongError
from svm_playground.errors import busy
from svm_playground.settings import Settings
from svm_playground.web.alarm import ALARM
from svm_playground.web.helpers import MAX_WAIT_FRACTION, Helper
from svm_playground.web.runtime import release_memory

T = TypeVar("T")
Work = Callable[[Deadline], T]

_INLINE_SECONDS = 0.1
"""The processor time for a job on the event loop. One that needs more starts again in a helper."""
_INLINE_WALL_SECONDS = 0.2
"""The same by the wall clock. A host that rations the processor pauses a job for up to 0.1 s at a time."""
_SLICE_SECONDS = 0.002
"""The loop accepts only one new connection between two slices, so longer slices would starve new clients."""
_LARGE_CAPACITY = 64
"""Enough for a class of students who all drag a large scene. Each waiting request holds a few MB."""
_BACKGROUND_CAPACITY = 4
_MOST_WAITING_BYTES = 200_000_000
"""Of long requests, in all the queues together."""
IDLE_SECONDS = 60
"""A rare helper ends after one to two times this without work."""


class _InlineQueue:
    """Runs work on the event loop, in order of arrival.

    It works in slices. Between them the loop reads new requests and sends replies, and within one the same
    code stays in the processor's cache.
    """

    def __init__(self, capacity: int, seconds: float) -> None:
        self._capacity, self._seconds = capacity, seconds
        self._waiting: deque[tuple[Work[Any], Deadline, asyncio.Future[Any]]] = deque()

    def refuse_if_full(self) -> None:
        if len(self._waiting) >= self._capacity:
            raise busy()

    def add(self, work: Work[T]) -> asyncio.Future[T]:
        self.refuse_if_full()
        loop = asyncio.get_running_loop()
        if not self._waiting:
            loop.call_soon(self._run_slice)
        max_wait = Deadline.after(self._seconds * MAX_WAIT_FRACTION)
        self._waiting.append((work, max_wait, reply := loop.create_future()))
        return reply

    def _run_slice(self) -> None:
        slice_end = Deadline.after(_SLICE_SECONDS)
        while self._waiting and not slice_end.passed:
            work, max_wait, reply = self._waiting.popleft()
            if reply.cancelled():
                continue
            try:
                if max_wait.passed and self._waiting:
                    raise busy()
                clock = ProcessorClock(perf_counter() + _INLINE_WALL_SECONDS)
                seconds = min(_INLINE_SECONDS, self._seconds)
                first_try = partial(work, Deadline.after(seconds, clock, is_first_try=True))
                reply.set_result(ALARM.limit(_INLINE_WALL_SECONDS, first_try))
            except Exception as error:  # Raised in the waiting request, not in the loop.
                reply.set_exception(error)
        if self._waiting:
            asyncio.get_running_loop().call_soon(self._run_slice)


class Queues:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._inline = _InlineQueue(settings.queue, settings.deadline)
        self._waiting_bytes = 0
        self._has_worked = False
        self.helpers = {
            Queue.LIGHT: Helper(settings.queue, niceness=0),
            Queue.LARGE: Helper(_LARGE_CAPACITY, niceness=15),
            Queue.BACKGROUND: Helper(_BACKGROUND_CAPACITY, niceness=19),
        }

    @asynccontextmanager
    async def running(self, prepare: Callable[[], None] | None = None) -> AsyncIterator[None]:
        """Begins when the helper for light work is ready. `prepare` runs while that one starts."""
        tidying = asyncio.create_task(self._keep_tidy())
        try:
            self.helpers[Queue.LIGHT].start()
            if prepare:
                prepare()
            await self.helpers[Queue.LIGHT].ready()
            yield
        finally:
            tidying.cancel()
            for helper in self.helpers.values():
                helper.stop()

    async def _keep_tidy(self) -> None:
        while True:
            await asyncio.sleep(IDLE_SECONDS)
            await self.tidy(IDLE_SECONDS)

    async def tidy(self, idle_seconds: float) -> None:
        """Gives back the memory that past work took."""
        for queue in (Queue.LARGE, Queue.BACKGROUND):
            if self.helpers[queue].is_idle_for(idle_seconds):
                await self.helpers[queue].retire()
        if self._has_worked and self.helpers[Queue.LIGHT].is_idle_for(0):
            self._has_worked = False
            self.helpers[Queue.LIGHT].release_memory()
            release_memory()

    def refuse_if_full(self) -> None:
        self._inline.refuse_if_full()

    async def perform(self, job: Job) -> Any:
        if self._waiting_bytes + job.size > _MOST_WAITING_BYTES:
            raise busy()
        self._waiting_bytes += job.size
        try:
            return await self._perform(job)
        finally:
            self._waiting_bytes -= job.size
            self._has_worked = True

    async def _perform(self, job: Job) -> Any:
        seconds, arrived_at, queue = self.settings.deadline, perf_counter(), job.queue
        if queue is Queue.INSTANT:
            return job.work(Deadline.after(seconds))
        if queue is Queue.INLINE:
            with suppress(TooLongError, StarvedError):
                if job.is_settled(reply := await self._inline.add(job.work)):
                    return reply
            queue = Queue.LIGHT
        return await self.helpers[queue].run(job.work, seconds, arrived_at)
