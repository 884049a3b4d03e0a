"""Running computations off the event loop, each within the deadline."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from fastapi import HTTPException
from starlette.concurrency import run_in_threadpool

from app.svm.deadline import Deadline

T = TypeVar("T")

LIGHT_POINTS = 1500
_WAITING_SHARE = 0.5


class Runner:
    """Heavy work takes turns: side by side, each piece would miss its deadline, and memory would add up."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._heavy = asyncio.Lock()

    async def run(self, work: Callable[[Deadline], T], *, is_heavy: bool) -> T:
        deadline = Deadline.after(self._seconds)
        if not is_heavy:
            return await run_in_threadpool(work, deadline)
        try:
            async with asyncio.timeout(self._seconds * _WAITING_SHARE):
                await self._heavy.acquire()
        except TimeoutError:
            detail = "server: is busy with other large requests. Try again in a moment."
            raise HTTPException(503, detail, {"Retry-After": "2"}) from None
        try:
            return await run_in_threadpool(work, deadline)
        finally:
            self._heavy.release()
