"""Loading, before the first request, what otherwise loads when it is first used."""

from contextlib import suppress
from importlib import import_module

from svm_playground.api.operation import Host, Queue
from svm_playground.api.table import OPERATIONS
from svm_playground.deadline import Deadline
from svm_playground.schema.fields import StrictModel

_SCIPY = ("scipy.linalg", "scipy.optimize", "scipy.spatial", "scipy.special")
_IN_A_WORKER = ("segno", "svm_playground.data.files.isolated")
_IN_A_HELPER = ("svm_playground.data.export.figure", "svm_playground.data.export.scripts")


def warm_up_worker() -> None:
    """A worker reads every kind of request, and answers the quick ones."""
    _load(*_IN_A_WORKER)
    for operation in OPERATIONS.values():
        for model in (operation.request, operation.regression, operation.params):
            if model and issubclass(model, StrictModel):
                model.model_rebuild()
        for example in () if operation.params else operation.examples.values():
            if (job := operation.job(example["value"], {}, host := Host())).queue is Queue.INLINE:
                job.work(Deadline.after(host.seconds))


def warm_up_helper() -> None:
    _load(*_IN_A_HELPER)


def _load(*modules: str) -> None:
    for module in (*_SCIPY, *modules):
        import_module(module)
    with suppress(ImportError):  # Not every platform has cvxopt.
        import_module("cvxopt.misc")
    list(OPERATIONS.values())
