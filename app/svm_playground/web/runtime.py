"""Tuning a worker or helper process for a stream of small solves."""

import gc
import os
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

import numpy as np
from threadpoolctl import threadpool_limits

_MMAP_THRESHOLD_BYTES = 24_000_000


def tune_process() -> None:
    # The matrices are small, so more BLAS threads would only compete with the other workers.
    threadpool_limits(1, "blas")
    # Parsing a scene makes thousands of lists, and each collection would also scan every imported module.
    gc.freeze()
    gc.set_threshold(20_000)
    # Freeing one large block raises glibc's mmap threshold, so smaller arrays reuse memory without faults.
    np.empty(_MMAP_THRESHOLD_BYTES, np.uint8)


def prepare_helper(niceness: int, modules: Sequence[str]) -> None:
    for module in modules:
        import_module(module)
    tune_process()
    with suppress(AttributeError):  # Windows has no nice.
        os.nice(niceness)
