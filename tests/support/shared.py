"""Things that are slow to make, and that all of a run's xdist workers share."""

import fcntl
import os
import shutil


def made_once(tmp_path_factory, name, make):
    """A folder that the first worker to ask has filled with `make(folder)`. No test may change it."""
    root = tmp_path_factory.getbasetemp()
    root = root.parent if "PYTEST_XDIST_WORKER" in os.environ else root
    folder, done = root / name, root / f"{name}.done"
    with (root / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not done.exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            make(folder)
            done.touch()
    return folder
