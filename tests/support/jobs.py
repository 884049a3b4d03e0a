"""Work for helper processes, apart from the tests so that a helper need not import all that they do."""

import os
import time


def where(_):
    return {"process": os.getpid()}


def hang(_):
    time.sleep(600)


def crash(_):
    os._exit(1)


def time_left_after_a_pause(deadline):
    time.sleep(0.3)
    return deadline.remaining


def starve(deadline):
    while not deadline.passed:
        time.sleep(0.05)
