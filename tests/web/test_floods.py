"""Awkward requests get their answer within a cap on memory and on processor time, and away from the loop."""

import json
import subprocess
import sys

import pytest

from svm_playground.api.operation import Host, Queue
from svm_playground.api.table import OPERATIONS
from svm_playground.deadline import Deadline, TooLongError
from svm_playground.web.queues import Queues
from tests.support import floods
from tests.support.scenes import noise
from tests.support.server import ROOT

CAPPED = """
import json, resource
from tests.support import floods
from tests.support.solving import outcome_of
resource.setrlimit(resource.RLIMIT_DATA, (700_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
replies = (outcome_of(route, body) for _, route, body, *_ in floods.refused())
print(json.dumps([[reply["field"], reply["code"], len(reply["detail"]) < 300] for reply in replies]))
"""


@pytest.mark.slow
def test_each_flood_is_refused_by_name_under_a_cap_on_memory_and_time():
    finished = subprocess.run(
        [sys.executable, "-c", CAPPED],
        cwd=ROOT,
        env={"OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        check=True,
    )
    assert json.loads(finished.stdout) == [[field, code, True] for *_, field, code in floods.refused()]


@pytest.fixture
def queues_used(monkeypatch):
    used, perform = [], Queues.perform
    monkeypatch.setattr(Queues, "perform", lambda self, job: used.append(job.queue) or perform(self, job))
    return used


def test_a_long_body_is_read_in_a_helper(client, queues_used):
    refused = client.post("/api/v1/solve", content=f"{{{floods.TWO}, {floods.keys(400_000)}}}")
    padded = client.post("/api/v1/solve", content=f"{{{floods.TWO}{' ' * 2_000_000}}}")
    assert (refused.json()["code"], padded.json()["status"]) == ("unknown_field", "optimal")
    assert queues_used == [Queue.LARGE, Queue.LARGE]


def test_a_picture_that_would_overrun_a_first_try_is_drawn_in_a_helper(client):
    request = noise(1500, kernel="rbf", gamma=1e7, bias=False, view=floods.WIDE)
    job = OPERATIONS["solve"].job(request, {}, Host())
    with pytest.raises(TooLongError):
        job.work(Deadline(Deadline.after(1).ends_at, is_first_try=True))
    reply = client.post("/api/v1/solve", json=request).json()
    assert reply["status"] == "optimal"
    assert len(reply["regions"]["boundary"]) > 10
