"""Tuning a worker or helper process for a stream of small solves."""

import ctypes
import gc
import os
import sys

from threadpoolctl import threadpool_limits

_MMAP_THRESHOLD_BYTES = 24_000_000


def limit_threads() -> None:
    """The matrices are small, so more BLAS threads would only compete with the other workers."""
    # For what loads later, here or in a helper. It would start a thread for each core of the whole machine.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    threadpool_limits(1, "blas")


def tune_process() -> None:
    limit_threads()
    # Parsing a scene makes thousands of lists, and each collection would also scan every imported module.
    gc.freeze()
    gc.set_threshold(20_000)
    # Freeing one large block raises glibc's mmap threshold, so smaller arrays reuse memory without faults.
    bytes(_MMAP_THRESHOLD_BYTES)


def release_memory() -> None:
    """glibc keeps freed memory for reuse, up to the most that a request ever took."""
    gc.collect()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
