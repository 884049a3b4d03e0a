"""The browser's Python files, compiled by the interpreter that will run them."""

import re
import zipfile
from pathlib import Path

from svm_playground.commands.site import downloads
from svm_playground.pages.assets import PACKAGE

STDLIB = "python_stdlib"

_UNUSED = re.compile(
    r".*(/tests/|\.dist-info/|\.(pyi|pxd|h|a|c|pc|ini)$|-linux-gnu\.so$|_tests\.|/lapack_lite\.)"
    r"|numpy/(f2py|fft|polynomial|testing|_pyinstaller|random/_examples|_core/(include|lib))/|pydantic/v1/"
    r"|(multiprocessing|unittest|xmlrpc|wsgiref|dbm|_pyrepl|xml/dom)/"
    r"|(pdb|bdb|pydoc|doctest|mailbox|pickletools|optparse|pstats|plistlib|(ftp|imap|pop|smtp)lib)\.py"
    r"|(cProfile|profile|trace|tabnanny|pyclbr|modulefinder|zipapp|socketserver|wave|netrc|shelve)\.py"
    r"|(_pyio|_pydatetime|configparser|ssl|numpy/conftest)\.py"
    r"|(http/(server|cookiejar)|logging/(config|handlers))\.py"
)
_SERVER_ONLY = re.compile(
    r".*__pycache__|(commands|web|python|pages|course/(built_in|marking)|static|templates)/"
)
_COMPILE = """
import compileall
assert compileall.compile_dir("/files", quiet=1, legacy=True, optimize=2, stripdir="/files",
                              invalidation_mode=compileall.py_compile.PycInvalidationMode.UNCHECKED_HASH)
"""
_IN_PYODIDE = """
const [pyodide, folder, code] = process.argv.slice(1);
const python = await (await import(pyodide)).loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
python.mountNodeFS("/files", folder);
python.runPython(code);
"""


def libraries() -> Path:
    """A folder with one inside for the standard library, and one for each wheel."""

    def unpack(folder: Path) -> None:
        archives = {STDLIB: downloads.npm_packages() / "pyodide/python_stdlib.zip"}
        archives |= {wheel.name.partition("-")[0]: wheel for wheel in downloads.wheels()}
        for name, archive in archives.items():
            with zipfile.ZipFile(archive) as files:
                files.extractall(folder / name, [n for n in files.namelist() if not _UNUSED.match(n)])
        # They only attach docstrings, which numpy would not miss.
        for docstrings in folder.glob("numpy/numpy/_core/_add_newdocs*.py"):
            docstrings.write_bytes(b"")
        _compile(folder)

    return downloads.cached("libraries", downloads.pins() + Path(__file__).read_bytes(), unpack)


def own_package() -> dict[str, bytes]:
    sources = {
        f"{PACKAGE.name}/{name}": path.read_bytes()
        for path in PACKAGE.rglob("*")
        if path.is_file() and not _SERVER_ONLY.match(name := path.relative_to(PACKAGE).as_posix())
    }

    def compile_into(folder: Path) -> None:
        downloads.write_into(folder, sources)
        _compile(folder)

    key = downloads.key_of(sources) + Path(__file__).read_bytes()
    return files_in(downloads.cached("own", key, compile_into))


def files_in(folder: Path) -> dict[str, bytes]:
    paths = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _compile(folder: Path) -> None:
    """Compiling in the browser would triple the time to start."""
    downloads.script("compile for the browser", _IN_PYODIDE, downloads.pyodide_url(), folder, _COMPILE)
    for source in list(folder.rglob("*.py")):
        source.unlink()
