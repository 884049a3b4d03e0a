"""The request, the reply and the function of each operation. `svm_playground.api.table` lists them.

Each module loads when it is first named, so that a program which only solves waits for no other.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from svm_playground.api.operations import answers as answers
    from svm_playground.api.operations import bayes as bayes
    from svm_playground.api.operations import bounds as bounds
    from svm_playground.api.operations import capacity as capacity
    from svm_playground.api.operations import compare as compare
    from svm_playground.api.operations import datasets as datasets
    from svm_playground.api.operations import dual as dual
    from svm_playground.api.operations import evaluate as evaluate
    from svm_playground.api.operations import export as export
    from svm_playground.api.operations import fit as fit
    from svm_playground.api.operations import formulas as formulas
    from svm_playground.api.operations import grid_search as grid_search
    from svm_playground.api.operations import homework as homework
    from svm_playground.api.operations import importing as importing
    from svm_playground.api.operations import kernel_matrix as kernel_matrix
    from svm_playground.api.operations import lessons as lessons
    from svm_playground.api.operations import links as links
    from svm_playground.api.operations import multiclass as multiclass
    from svm_playground.api.operations import one_class as one_class
    from svm_playground.api.operations import outline as outline
    from svm_playground.api.operations import path as path
    from svm_playground.api.operations import probability as probability
    from svm_playground.api.operations import project as project
    from svm_playground.api.operations import regress as regress
    from svm_playground.api.operations import separators as separators
    from svm_playground.api.operations import shatter as shatter
    from svm_playground.api.operations import solve as solve
    from svm_playground.api.operations import trace as trace
else:

    def __getattr__(name: str) -> object:
        if name.startswith("_"):
            raise AttributeError(name)
        return import_module(f"{__name__}.{name}")
