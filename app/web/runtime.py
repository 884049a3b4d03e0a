"""Process-wide settings that make a stream of small solves quick."""

import gc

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
