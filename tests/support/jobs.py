"""Work for helper processes, apart from the tests so that a helper need not import all that they do."""

import os
import time


def where(_):
    return {"process": os.getpid()}


def hang(_):
    time.sleep(600)


def crash(_):
    os._exit(1)
