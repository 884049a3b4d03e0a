"""Keeps each released module importable under its old path, with the names that it had."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any


def _into_api(old: str, new: str, names: str) -> dict[str, list[str]]:
    return {f"app.web.{old}{name}": [f"app.api.{new}{name}"] for name in names.split()}


MOVED = {
    **_into_api("", "", "examples fields lessons panels recipes replies requests sharing"),
    **_into_api("lessons.", "lessons.", "conditions lesson library typesetting"),
    **_into_api("sharing.", "sharing.", "scene snippets"),
    **_into_api("routes.", "operations.", "bounds datasets evaluate export fit importing lessons links"),
    **_into_api("routes.", "operations.", "path separators shatter solve"),
    "app.web.routes": ["app.api.operations"],
    "app.web.routes.embedding": ["app.web.embedding"],
    "app.web.sharing.address": ["app.web.address"],
    "app.web.sharing.links": ["app.api.sharing.links", "app.api.sharing.scene"],
    "app.web.json_route": ["app.web.bodies", "app.api.replies"],
    "app.web.limits": ["app.api.limits", "app.svm.parameters", "app.web.bodies"],
    "app.web.runner": ["app.released.runner", "app.web.lanes"],
    "app.web.solving": ["app.api.operations.solve"],
    "app.svm.hulls": ["app.backends.spatial"],
    "app.svm.rbf": ["app.svm.protocols"],
    "app.svm.solver.dual": ["app.released.solver"],
    "app.svm.solver.rbf_gram": ["app.released.solver", "app.svm.solver.kernel_gram"],
}
"""Where a released module's names are now, if not in that module. The first to have a name wins."""

RENAMED = {
    "app.svm.classifier": {"PolynomialClassifier": "FeatureClassifier", "RbfClassifier": "KernelClassifier"},
    "app.theory.fitting.objective": {"Candidate": "Proposal"},
    "app.web.routes.path": {"_walked": "path_over_cost"},
    "app.web.solving": {"answer": "solve"},
}


class _Importer(Loader):
    """Loads what is still at a released path, if anything, and looks for its other names when asked."""

    def find_spec(self, name: str, path: Sequence[str] | None, _: object = None) -> ModuleSpec | None:
        if name not in MOVED and name not in RENAMED:
            return None
        spec = PathFinder.find_spec(name, path)
        if not (spec and spec.origin):
            return ModuleSpec(name, self, is_package=True)
        spec.loader_state, spec.loader = spec.loader, self
        return spec

    def exec_module(self, module: ModuleType) -> None:
        if module.__spec__ and (own_loader := module.__spec__.loader_state):
            own_loader.exec_module(module)
        vars(module)["__getattr__"] = lambda name: _look_up(module, name)


def _look_up(module: ModuleType, name: str) -> Any:
    # A submodule must be imported under its old path too, so that it gets its own old names.
    if (name == "__all__" or not name.startswith("__")) and f"{module.__name__}.{name}" not in MOVED:
        homes = [module, *map(import_module, MOVED.get(module.__name__, []))]
        names = {key: value for home in reversed(homes) for key, value in vars(home).items()}
        names |= {old: names[new] for old, new in RENAMED.get(module.__name__, {}).items()}
        if name == "__all__":
            return [key for key in names if not key.startswith("_")]
        if name in names:
            return names[name]
    raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")


def install() -> None:
    sys.meta_path.insert(0, _Importer())
