"""Support vector machines that classify, regress and find outliers, each answer with a proof.

>>> import svm_playground as svm
>>> X, y = svm.dataset("moons")
>>> svm.solve(X, y, kernel="rbf", C=10).status
'optimal'
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from svm_playground import api as api
    from svm_playground.errors import InputError as InputError
    from svm_playground.python.data import Data as Data
    from svm_playground.python.data import dataset as dataset
    from svm_playground.python.data import datasets as datasets
    from svm_playground.python.data import from_link as from_link
    from svm_playground.python.data import read as read
    from svm_playground.python.data import to_link as to_link
    from svm_playground.python.estimators.classifiers import SVC as SVC
    from svm_playground.python.estimators.classifiers import NuSVC as NuSVC
    from svm_playground.python.estimators.one_machine import SVR as SVR
    from svm_playground.python.estimators.one_machine import NuSVR as NuSVR
    from svm_playground.python.estimators.one_machine import OneClassSVM as OneClassSVM
    from svm_playground.python.operations import call as call
    from svm_playground.python.operations import one_class as one_class
    from svm_playground.python.operations import regress as regress
    from svm_playground.python.operations import solve as solve
    from svm_playground.python.result import InexactWarning as InexactWarning
    from svm_playground.python.result import Result as Result
    from svm_playground.python.widget import Playground as Playground
    from svm_playground.version import __version__ as __version__

# Each loads when it is first used, so that importing this costs nothing.
_MODULES = {
    "__version__": "svm_playground.version",
    "InputError": "svm_playground.errors",
    **dict.fromkeys(
        ["Data", "dataset", "datasets", "from_link", "read", "to_link"], "svm_playground.python.data"
    ),
    **dict.fromkeys(["call", "one_class", "regress", "solve"], "svm_playground.python.operations"),
    **dict.fromkeys(["InexactWarning", "Result"], "svm_playground.python.result"),
    **dict.fromkeys(["SVC", "NuSVC"], "svm_playground.python.estimators.classifiers"),
    **dict.fromkeys(["SVR", "NuSVR", "OneClassSVM"], "svm_playground.python.estimators.one_machine"),
    "Playground": "svm_playground.python.widget",
}
# `import *` must work without the extras that the widget and the estimators need.
__all__ = [
    "Data",
    "InexactWarning",
    "InputError",
    "Result",
    "call",
    "dataset",
    "datasets",
    "from_link",
    "one_class",
    "read",
    "regress",
    "solve",
    "to_link",
]


def __getattr__(name: str) -> object:
    if name == "api":
        return import_module("svm_playground.api")
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name]), name)


def __dir__() -> list[str]:
    return sorted([*_MODULES, "api"])
