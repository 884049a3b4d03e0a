"""Calling operations in process, as every host does."""

from svm_playground.api import call
from svm_playground.api.operation import Host
from svm_playground.errors import InputError
from tests.support.proof import assert_proved

# Far more than any test needs, so that a slow machine cannot change an answer.
PATIENT = Host(seconds=120)


def ask(name, body=None):
    return call(name, body, PATIENT)


def outcome_of(name, body=None):
    """The reply, or the refusal as a reply."""
    try:
        return ask(name, body)
    except InputError as error:
        return error.as_reply()


def solved(request, seconds=PATIENT.seconds):
    return call("solve", request, Host(seconds=seconds))


def proved(request):
    reply = solved(request)
    assert_proved(request, reply)
    return reply
