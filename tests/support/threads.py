"""Running a coroutine beside Playwright."""

import asyncio
from concurrent.futures import ThreadPoolExecutor


def run_apart(scenario):
    """Playwright keeps an event loop running in this thread."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, scenario()).result()
