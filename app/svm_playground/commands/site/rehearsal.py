"""Starts the browser's Python under Node, to see which files a first solve takes."""

import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from svm_playground.api.table import OPERATIONS
from svm_playground.backends import json
from svm_playground.commands.site import bytecode, downloads
from svm_playground.parameters import TASKS
from svm_playground.schema.sharing.scene import opening_scene

# The standard library is loose files, as in the worker, since reading a zip would import more.
_IN_PYODIDE = """
const [pyodide, libraries, stdlib, scratch, code] = process.argv.slice(1);
const python = await (await import(pyodide)).loadPyodide({
  stdLibURL: `${scratch}/empty`,
  env: { PYTHONOPTIMIZE: "2", PYTHONPATH: "/stdlib:/own", PYTHONHASHSEED: "0" },
  fsInit(FS) {
    const places = { "/stdlib": stdlib, "/libraries": libraries, "/own": scratch };
    for (const [place, root] of Object.entries(places)) {
      FS.mkdirTree(place);
      FS.mount(FS.filesystems.NODEFS, { root }, place);
    }
  },
});
python.runPython(code);
"""
_REHEARSE = """
import json, marshal, os, sys, sitecustomize

roots = ["/stdlib", "/own", *(f"/libraries/{name}" for name in sorted(os.listdir("/libraries")))]
sys.path += roots[2:]

def imported():
    modules = list(sys.modules.values())
    origins = [getattr(getattr(module, "__spec__", None), "origin", None) or "" for module in modules]
    return [path[len(root) + 1 :] for root in roots for path in origins if path.startswith(f"{root}/")]

with open("/own/plan.json", "rb") as file:
    plan = json.load(file)

from svm_playground.browser.engine import Engine

engine = Engine("", 600)
for route, body in plan["requests"]:
    if not (reply := engine.answer(route, json.dumps(body))).startswith("reply"):
        raise RuntimeError(f"{route}: {reply}")
first = imported()
with open("/own/generated", "wb") as file:
    marshal.dump(sorted(sitecustomize.generated.items()), file)
for module in plan["modules"]:
    try:
        __import__(module)
    except ImportError:  # It is for a host that has scipy.
        pass
with open("/own/seen.json", "w") as file:
    json.dump({"first": first, "later": imported()}, file)
"""


@dataclass(frozen=True)
class Imported:
    first: set[str]
    """The files that were imported to open a link, and to solve and draw in each task"""
    later: set[str]
    """Those that had been once the other modules were imported too"""
    generated: bytes
    """The code that the first of those wrote and compiled"""


def rehearse(own: Mapping[str, bytes], other_modules: list[str]) -> Imported:
    plan = json.dumps({"requests": _first_requests(), "modules": other_modules})
    libraries, files = bytecode.libraries(), {**own, "plan.json": plan, "empty": b""}

    def run(folder: Path) -> None:
        with TemporaryDirectory() as scratch:
            downloads.write_into(Path(scratch), files)
            places = (downloads.pyodide_url(), libraries, libraries / bytecode.STDLIB, scratch)
            downloads.script("try the browser's Python", _IN_PYODIDE, *places, _REHEARSE)
            for name in ("seen.json", "generated"):
                shutil.copyfile(Path(scratch, name), folder / name)

    key = downloads.key_of(files) + libraries.name.encode() + Path(__file__).read_bytes()
    folder = downloads.cached("rehearsal", key, run)
    seen = json.loads((folder / "seen.json").read_bytes())
    return Imported(set(seen["first"]), set(seen["later"]), (folder / "generated").read_bytes())


def _first_requests() -> list[tuple[str, object]]:
    requests: list[tuple[str, object]] = [("links/open", {"query": "kernel=rbf"})]
    for scene in map(opening_scene, TASKS):
        view = {"x1": [-3, 3]} | ({} if scene.task == "regress" else {"x2": [-3, 3]})
        requests.append((scene.route, scene.solve_fields() | {"view": view}))
        requests.append(("scenes/open", {"scene": scene.document()}))
    for route, operation in OPERATIONS.items():
        if operation.group == "Solve":
            requests += [(route, example["value"]) for example in operation.examples.values()]
    return requests
