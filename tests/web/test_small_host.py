"""Starting, waiting and a slow processor are the server's problem, and never the request's."""

import asyncio
import json
import os
import subprocess
import sys
import time

import psutil
import pytest

from svm_playground.api.operation import Job, Queue
from svm_playground.data.files import isolated
from svm_playground.deadline import Deadline, ProcessorClock
from svm_playground.errors import InputError
from svm_playground.settings import Settings
from svm_playground.web import helpers
from svm_playground.web.queues import Queues
from tests.support.jobs import starve, time_left_after_a_pause, where
from tests.support.server import ROOT
from tests.support.threads import run_apart

WORKER = """
import asyncio, json, sys, time
from svm_playground.api.operation import Host, Job, Queue
from svm_playground.api.table import OPERATIONS
from svm_playground.deadline import TooLongError
from svm_playground.web.application import create_worker
from tests.support import floods

async def main():
    app = create_worker()
    async with app.router.lifespan_context(app):
        queues, loaded = app.state.queues, set(sys.modules)
        found = {"ready": [queue.name for queue, helper in queues.helpers.items() if helper.is_idle_for(0)]}
        found["unbuilt"] = [
            name for name, each in OPERATIONS.items() if not getattr(each.request, "__pydantic_complete__", 1)
        ]
        for _, route, body in floods.answered():
            if (job := OPERATIONS[route].job(body, {}, Host())).queue is Queue.INLINE:
                await asyncio.gather(queues._inline.add(job.work), return_exceptions=True)
        found["imported"] = sorted(set(sys.modules) - loaded)
        try:
            await queues._inline.add(lambda _: time.sleep(600))
        except TooLongError:
            print(json.dumps(found))

asyncio.run(main())
"""


@pytest.mark.slow
def test_a_started_worker_has_one_helper_ready_loads_nothing_more_and_breaks_off_a_long_step():
    printed = subprocess.check_output([sys.executable, "-c", WORKER], cwd=ROOT, timeout=120)
    assert json.loads(printed) == {"ready": ["LIGHT"], "unbuilt": [], "imported": []}


@pytest.mark.slow
def test_a_rare_helper_starts_outside_the_deadline_and_ends_when_idle(monkeypatch):
    async def scenario():
        queues = Queues(Settings(deadline=0.2))

        def perform(work):
            return queues.perform(Job(Queue.LARGE, work))

        try:
            monkeypatch.setattr(helpers, "_PATIENCE_SECONDS", -0.2)
            with pytest.raises(InputError, match="server: is starting"):
                await perform(where)
            monkeypatch.setattr(helpers, "_PATIENCE_SECONDS", 120)
            assert await perform(time_left_after_a_pause) > 0.15
            first = await perform(where)

            monkeypatch.setattr(helpers, "_PATIENCE_SECONDS", 0.1)
            with pytest.raises(InputError, match="server: is busy"):
                await perform(starve)
            monkeypatch.setattr(helpers, "_PATIENCE_SECONDS", 120)
            await queues.tidy(idle_seconds=600)
            in_hand, _ = await asyncio.gather(perform(where), queues.tidy(idle_seconds=0))
            assert in_hand == first

            await queues.tidy(idle_seconds=0)
            assert not psutil.pid_exists(first["process"])
            assert await perform(where) != first
        finally:
            queues.helpers[Queue.LARGE].stop()

    run_apart(scenario)


def test_a_step_timed_by_the_wall_clock_starts_again_if_it_was_starved():
    limits = []

    def step(seconds):
        limits.append(seconds)
        return "found" if len(limits) > 1 else time.sleep(seconds)

    assert Deadline.after(0.02, ProcessorClock(float("inf"))).spend_on(step) == "found"
    assert limits[1] > 10 * limits[0]
    limits.clear()
    assert (Deadline.after(0.02).spend_on(step), len(limits)) == (None, 1)


@pytest.mark.parametrize(("spent", "code"), [(1, "busy"), (9, "unreadable")])
def test_a_slow_file_is_blamed_only_if_its_reader_had_the_processor(monkeypatch, spent, code):
    def time_out(command, **_):
        monkeypatch.setattr(os, "times", lambda: os.times_result((0, 0, spent, 0, 0)))
        raise subprocess.TimeoutExpired(command, 10)

    monkeypatch.setattr(os, "times", lambda: os.times_result((0, 0, 0, 0, 0)))
    monkeypatch.setattr(subprocess, "run", time_out)
    with pytest.raises(InputError) as refusal:
        isolated.read_isolated("xlsx", b"")
    assert refusal.value.code == code


def test_the_document_that_another_process_makes_is_the_apps_own(client):
    first, kept = (client.get("/openapi.json").json() for _ in range(2))
    assert first == kept == json.loads(json.dumps(client.app.openapi()))
