"""Python for the browser: Pyodide, the packages and our own code, as bytecode in compressed parts.

Each part is compressed here, since many static hosts compress nothing, and named after its content.
"""

import gzip
import hashlib
import io
import os
import re
import shutil
import zipfile
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from svm_playground.commands.site import downloads
from svm_playground.data.real_sets import FOLDER, LAZY_FILES
from svm_playground.pages.assets import PACKAGE

LAZY_PACKAGES = ("chardet", "jinja2", "markupsafe", "numpy.random", "python_calamine", "segno")
"""Packages that the first solve does not need, which the page loads on first use."""

_UNUSED = re.compile(
    r".*(/tests/|\.dist-info/|\.(pyi|pxd|h|a|c|pc|ini)$|-linux-gnu\.so$|_tests\.|/lapack_lite\.)"
    r"|numpy/(f2py|fft|polynomial|testing|_pyinstaller|random/_examples|_core/(include|lib))/|pydantic/v1/"
    r"|(multiprocessing|unittest|xmlrpc|wsgiref|dbm|_pyrepl|xml/dom)/"
    r"|(pdb|bdb|pydoc|doctest|mailbox|pickletools|optparse|pstats|plistlib|(ftp|imap|pop|smtp)lib)\.py"
    r"|(cProfile|profile|trace|tabnanny|pyclbr|modulefinder|zipapp|socketserver|wave|netrc|shelve)\.py"
    r"|(_pyio|_pydatetime|configparser|numpy/conftest)\.py"
    r"|(http/(server|cookiejar)|logging/(config|handlers))\.py"
)
_SERVER_ONLY = re.compile(
    r".*__pycache__|(commands|web|python|pages|course/(built_in|marking)|static|templates)/"
)
_IN_PYODIDE = """
const [pyodide, folder, code] = process.argv.slice(1);
const python = await (await import(pyodide)).loadPyodide();
python.mountNodeFS("/parts", folder);
python.runPython(code);
"""
_COMPILE = """
import compileall
assert compileall.compile_dir("/parts", quiet=1, legacy=True, optimize=2, stripdir="/parts",
                              invalidation_mode=compileall.py_compile.PycInvalidationMode.UNCHECKED_HASH)
"""


def parts(course: bytes) -> dict[str, tuple[str, bytes]]:
    """For each part, its file's name and content. `course` is the JSON of a `SceneLibrary`."""
    recipe = downloads.pins() + Path(__file__).read_bytes()
    files = {path.name: path.read_bytes() for path in downloads.cached("runtime", recipe, _pack).iterdir()}
    with TemporaryDirectory() as scratch:
        for path in PACKAGE.rglob("*"):
            if path.is_file() and not _SERVER_ONLY.match(name := path.relative_to(PACKAGE).as_posix()):
                part = path.stem if path.parent == FOLDER and path.stem in LAZY_FILES else "playground"
                copy = Path(scratch, part, PACKAGE.name, name)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, copy)
        Path(scratch, "playground", PACKAGE.name, "course.json").write_bytes(course)
        files |= _compiled(Path(scratch))
    return {
        path.stem: (f"{path.stem}-{hashlib.sha256(content).hexdigest()[:12]}{path.suffix}", content)
        for path, content in sorted((Path(name), content) for name, content in files.items())
    }


def licences() -> str:
    """The notices that must go with copies of the runtime."""
    notices = [
        f"Pyodide {downloads.PYODIDE} is under the Mozilla Public License 2.0, and holds CPython, "
        "which is under the Python Software Foundation License. "
        "Their source is at https://github.com/pyodide/pyodide."
    ]
    notices.append((FOLDER / "README.md").read_text("utf-8"))
    for wheel in downloads.wheels():
        with zipfile.ZipFile(wheel) as files:
            names = [name for name in files.namelist() if re.search(r"dist-info/.*LICEN[CS]E[^/]*$", name)]
            notices += [f"{name}\n\n{files.read(name).decode(errors='replace')}" for name in names]
    return f"\n\n{'=' * 72}\n".join(notices)


def _pack(folder: Path) -> None:
    pyodide = downloads.pyodide()
    archives = {wheel.name.partition("-")[0]: wheel for wheel in downloads.wheels()}
    with TemporaryDirectory() as scratch:
        for name, archive in (archives | {"python_stdlib": pyodide / "python_stdlib.zip"}).items():
            with zipfile.ZipFile(archive) as files:
                files.extractall(Path(scratch, name), [n for n in files.namelist() if not _UNUSED.match(n)])
        for name in filter(lambda name: "." in name, LAZY_PACKAGES):
            package, module = name.split(".")
            os.renames(Path(scratch, package, package, module), Path(scratch, name, package, module))
        packed = dict(_compiled(Path(scratch)))
    packed["interpreter.bin"] = _compressed((pyodide / "pyodide.asm.wasm").read_bytes())
    # Not every static host knows that .mjs is JavaScript.
    packed["loader.js"] = (pyodide / "pyodide.mjs").read_bytes()
    packed["bindings.js"] = (pyodide / "pyodide.asm.mjs").read_bytes()
    for name, content in packed.items():
        (folder / name).write_bytes(content)


def _compiled(folder: Path) -> Mapping[str, bytes]:
    """An archive for each folder in this one. Compiling in the browser would triple the time to start."""
    loader = (downloads.pyodide() / "pyodide.mjs").resolve().as_uri()
    arguments: list[str | Path] = ["--input-type=module", "--eval", _IN_PYODIDE, loader, folder, _COMPILE]
    downloads.node("compile for the browser", arguments, "Delete the cache's folder, then build again.")
    return {f"{part.name}.bin": _compressed(_archive(part)) for part in folder.iterdir()}


def _archive(folder: Path) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for path in sorted(folder.rglob("*")):
            if path.is_file() and path.suffix != ".py":
                archive.writestr(zipfile.ZipInfo(path.relative_to(folder).as_posix()), path.read_bytes())
    return content.getvalue()


def _compressed(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)
