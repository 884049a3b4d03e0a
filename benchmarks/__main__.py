"""Runs the named benchmarks, or all of them, and prints Markdown tables."""

import argparse
from collections.abc import Callable
from functools import partial

from threadpoolctl import threadpool_limits

from benchmarks import (
    cold,
    drag,
    estimators,
    everyday,
    family,
    first_answer,
    growth,
    hall,
    page,
    release,
    site,
    small_host,
    stall,
    typed,
)

BENCHMARKS: dict[str, Callable[[], None]] = {
    "everyday": everyday.run,
    "everyday-wide": partial(everyday.run, everyday.wide_scenes, everyday.cpu_timed),
    "everyday-regression": everyday.run_regression,
    "estimators": estimators.run,
    "drag": drag.run,
    "family": family.run,
    "family-drag": family.run_drags,
    "typed": typed.run,
    "release": release.run,
    "first-answer": first_answer.run,
    "cold": cold.run,
    "growth": growth.run,
    "growth-wide": growth.run_wide,
    "page": page.run,
    "page-tasks": site.run_tasks,
    "site-loading": site.run_loading,
    "site": site.run,
    "hall": hall.run,
    "stall": stall.run,
    "small-host": small_host.run,
}


def main() -> None:
    parser = argparse.ArgumentParser("scripts/benchmark", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="|".join(BENCHMARKS))
    names = parser.parse_args().names or list(BENCHMARKS)
    if unknown := set(names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark called {unknown.pop()}")
    threadpool_limits(1, "blas")
    for name in names:
        BENCHMARKS[name]()


if __name__ == "__main__":
    main()
