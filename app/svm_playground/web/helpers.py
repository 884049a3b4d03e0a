"""A helper process, and the queue for it."""

import asyncio
import multiprocessing
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from time import perf_counter
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

from svm_playground.deadline import Deadline, ProcessorClock, StarvedError
from svm_playground.errors import busy
from svm_playground.web import helper_work
from svm_playground.web.runtime import release_memory

T = TypeVar("T")

SPAWN = multiprocessing.get_context("spawn")
MAX_WAIT_FRACTION = 0.5
"""A request that has queued for this fraction of the deadline gets a 503, since its scene may be stale."""
_PATIENCE_SECONDS = 15
"""How long after its deadline a request may end, for a helper's start, its queue and a slow processor."""
_GRACE_SECONDS = 5
"""How much longer a helper may take to notice that, before it is killed."""


class Helper:
    """It starts when it is first needed. The pool replaces a process that crashes or overruns."""

    def __init__(self, capacity: int, niceness: int) -> None:
        self._capacity, self._niceness = capacity, niceness
        self._lock, self._requests = asyncio.Lock(), 0
        self._pool: ProcessPool | None = None
        self._started: Future[Any] = Future()
        self._last_used = perf_counter()

    def start(self) -> ProcessPool:
        # Reading `active` starts a new pool's process. It turns false if the process dies between jobs.
        while not (self._pool and self._pool.active):
            self.stop()
            self._pool = ProcessPool(1, 0, helper_work.prepare, [self._niceness], SPAWN)
            self._started = self._pool.schedule(release_memory)
        return self._pool

    async def ready(self) -> None:
        self.start()
        if not self._started.done():
            # Shielded, so that it goes on starting when a request gives up.
            await asyncio.shield(asyncio.wrap_future(self._started))

    def stop(self) -> None:
        _end(self._pool)
        self._pool = None

    def is_idle_for(self, seconds: float) -> bool:
        return not self._requests and self._started.done() and perf_counter() - self._last_used >= seconds

    async def retire(self) -> None:
        """Like `stop`, but the event loop goes on meanwhile."""
        pool, self._pool = self._pool, None
        await asyncio.to_thread(_end, pool)

    def release_memory(self) -> None:
        self.start().schedule(release_memory)

    async def run(self, work: Callable[[Deadline], T], seconds: float, arrived_at: float) -> T:
        """The work gets all its seconds of the processor, or else the request is refused as busy."""
        if self._requests >= self._capacity:
            raise busy()
        self._requests += 1
        try:
            clock = ProcessorClock(arrived_at + seconds + _PATIENCE_SECONDS)
            await self._take_turn(seconds * MAX_WAIT_FRACTION, clock)
            try:
                # Cancelling a job kills its process.
                async with asyncio.timeout(clock.gives_up_at + _GRACE_SECONDS - perf_counter()):
                    job: Future[T] = self.start().schedule(helper_work.run, [work, seconds, clock])
                    return await asyncio.wrap_future(job)
            finally:
                self._lock.release()
        except (TimeoutError, StarvedError, ProcessExpired, BrokenExecutor):
            raise busy() from None
        finally:
            self._requests -= 1
            self._last_used = perf_counter()

    async def _take_turn(self, max_wait: float, clock: ProcessorClock) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(clock.gives_up_at - perf_counter()):
                await self.ready()
        if not self._started.done():
            raise busy("is starting")
        async with asyncio.timeout(max_wait if self._lock.locked() else None):
            await self._lock.acquire()


def _end(pool: ProcessPool | None) -> None:
    if pool:
        pool.stop()
        pool.join()
