"""A small load generator. It talks only to loopback, and every loop ends at a fixed time."""

import asyncio
import re
from dataclasses import dataclass
from time import perf_counter

_HEAD = "POST /api/v1/solve HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json"


@dataclass(frozen=True)
class Call:
    status: int
    """0 if the connection failed"""
    seconds: float
    is_optimal: bool = False
    has_retry_after: bool = False


async def client(port: int, bodies: list[bytes], start: float, end: float, interval: float) -> list[Call]:
    """With an interval, time counts from when a call was due, so a stalled server cannot hide its delay."""
    await asyncio.sleep(start - perf_counter())
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    calls: list[Call] = []
    while (due := start + len(calls) * interval if interval else perf_counter()) < end:
        await asyncio.sleep(due - perf_counter())
        body = bodies[len(calls) % len(bodies)]
        head = f"{_HEAD}\r\nContent-Length: {len(body)}"
        try:
            async with asyncio.timeout(30):
                writer.write(f"{head}\r\n\r\n".encode() + body)
                headers = (await reader.readuntil(b"\r\n\r\n")).lower()
                reply = await reader.readexactly(int(re.findall(rb"content-length: (\d+)", headers)[0]))
        except (OSError, EOFError):
            return [*calls, Call(0, perf_counter() - due)]
        is_optimal = reply.startswith(b'{"status":"optimal"')
        calls.append(Call(int(headers[9:12]), perf_counter() - due, is_optimal, b"retry-after" in headers))
        if calls[-1].has_retry_after and not interval:
            await asyncio.sleep(1)  # as the page does
    writer.close()
    return calls


async def crowd(
    port: int, bodies: list[bytes], clients: int, seconds: float, interval: float = 0
) -> list[Call]:
    """With no interval, each client sends back to back."""
    start = perf_counter() + 0.2
    each = (
        client(port, bodies, start + index / clients, start + seconds, interval) for index in range(clients)
    )
    return [call for calls in await asyncio.gather(*each) for call in calls]
