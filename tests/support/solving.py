"""Solving a request in process, as the route does."""

import orjson

from app.svm.deadline import Deadline
from app.web.json_route import JsonResponse
from app.web.requests import SolveRequest
from app.web.solving import answer
from tests.support.proof import assert_proved

# Far more than any test needs, so that a slow machine cannot change an answer.
AMPLE_SECONDS = 120


def solved(request, deadline=None):
    reply = answer(SolveRequest.model_validate(request), deadline or Deadline.after(AMPLE_SECONDS))
    return orjson.loads(JsonResponse(reply).body)


def proved(request):
    reply = solved(request)
    assert_proved(request, reply)
    return reply
