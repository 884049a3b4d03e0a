"""A small load generator. It talks only to loopback, and every loop ends at a fixed time."""

import asyncio
import re
from dataclasses import dataclass
from time import perf_counter
from urllib.parse import urlsplit

_HEAD = "POST /api/v1/solve HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json"


@dataclass(frozen=True)
class Call:
    status: int
    """0 if the connection failed"""
    seconds: float
    is_optimal: bool = False


async def client(url: str, bodies: list[bytes], start: float, end: float, interval: float) -> list[Call]:
    """One request is in flight at a time, and at most one is sent in each interval."""
    await asyncio.sleep(start - perf_counter())
    reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(url).port)
    calls: list[Call] = []
    while (sent := perf_counter()) < end:
        body = bodies[len(calls) % len(bodies)]
        try:
            async with asyncio.timeout(30):
                writer.write(f"{_HEAD}\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body)
                headers = (await reader.readuntil(b"\r\n\r\n")).lower()
                reply = await reader.readexactly(int(re.findall(rb"content-length: (\d+)", headers)[0]))
        except (OSError, EOFError):
            return [*calls, Call(0, perf_counter() - sent)]
        calls.append(Call(int(headers[9:12]), perf_counter() - sent, b'"status":"optimal"' in reply))
        # After a refusal, the page waits a second.
        if (pause := 1 if b"retry-after" in headers else sent + interval - perf_counter()) > 0:
            await asyncio.sleep(pause)
    writer.close()
    return calls


async def crowd(
    url: str, bodies: list[bytes], clients: int, seconds: float, interval: float = 0
) -> list[list[Call]]:
    """Each client's calls. They all join within a tenth of a second, each at another frame of the drag."""
    start = perf_counter() + 0.1
    turns = (bodies[index % len(bodies) :] + bodies[: index % len(bodies)] for index in range(clients))
    each = (
        client(url, own, start + 0.1 * index / clients, start + seconds, interval)
        for index, own in enumerate(turns)
    )
    return await asyncio.gather(*each)
