"""Setting up a process, so that a stream of small solves is quick in it."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

import numpy as np
from threadpoolctl import threadpool_limits

_REUSED_BYTES = 24_000_000


def tune_process() -> None:
    # The matrices are small, so more BLAS threads would only fight the other workers.
    threadpool_limits(1, "blas")
    # Parsing a scene makes thousands of lists, and each collection would walk all the libraries too.
    gc.freeze()
    gc.set_threshold(20_000)
    # After freeing one large block, glibc keeps smaller ones for reuse and stops faulting them in afresh.
    np.empty(_REUSED_BYTES, np.uint8)


def prepare_helper(niceness: int, modules: Sequence[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then stops its helpers.
    threading.Thread(target=_follow_parent, daemon=True).start()
    for module in modules:
        import_module(module)
    tune_process()
    with suppress(AttributeError):  # Windows has no nice.
        os.nice(niceness)


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
