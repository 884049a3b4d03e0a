"""Python for the browser: Pyodide, the packages and our own code, in parts that load as they are needed.

Each part is compressed here, since many static hosts compress nothing, and named after its content.
"""

import hashlib
import re
import zipfile
from collections import defaultdict
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from svm_playground.backends import json
from svm_playground.browser.absent import INDEX, module_path
from svm_playground.browser.sitecustomize import GENERATED
from svm_playground.commands.site import bytecode, downloads
from svm_playground.commands.site.bytecode import STDLIB
from svm_playground.commands.site.rehearsal import Imported, rehearse
from svm_playground.data.real_sets import FOLDER, LAZY_FILES
from svm_playground.pages.assets import PACKAGE

_OWN, _COMMON = "playground", "common"
_STAGES = {"interpreter": "boot", "bindings": "boot", STDLIB: "boot"}
_SCRIPTS = {
    "loader": "pyodide/pyodide.mjs",
    "decoder": "zstddec/dist/zstddec.mjs",
    "plain_bindings": "pyodide/pyodide.asm.mjs",
}
_COMPRESS = """
const [{ readFileSync, writeFileSync }, zlib] = await Promise.all([import("node:fs"), import("node:zlib")]);
const { ZSTD_c_compressionLevel, ZSTD_c_checksumFlag } = zlib.constants;
const content = readFileSync(process.argv[1]);
const params = { [ZSTD_c_compressionLevel]: 19, [ZSTD_c_checksumFlag]: 1 };
writeFileSync(process.argv[1], zlib.zstdCompressSync(content, { params, pledgedSrcSize: content.length }));
"""

Files = dict[str, bytes]


@dataclass(frozen=True)
class Part:
    path: str
    content: bytes
    stage: str
    """It is downloaded to `boot` the interpreter, to `solve`, or `later`. A `script` is imported."""


def parts(course: bytes) -> dict[str, Part]:
    """`course` is the JSON of a `SceneLibrary`."""
    npm = downloads.npm_packages()
    sources = {folder.name: bytecode.files_in(folder) for folder in sorted(bytecode.libraries().iterdir())}
    sources[_OWN] = bytecode.own_package() | {f"{PACKAGE.name}/browser/course.json": course}
    startup = {"sitecustomize.pyc": sources[_OWN].pop(f"{PACKAGE.name}/browser/sitecustomize.pyc")}
    imported = rehearse(sources[_OWN] | startup, _entry_modules(sources))
    first, later = _divided(sources, imported)
    first[STDLIB] |= startup | {GENERATED: imported.generated}
    absent = {name: part for part, files in later.items() for name in files}
    first[_OWN][f"{PACKAGE.name}/browser/{INDEX}"] = json.dumps(dict(sorted(absent.items())))

    contents = {
        "interpreter": (npm / "pyodide/pyodide.asm.wasm").read_bytes(),
        "bindings": (npm / "pyodide/pyodide.asm.mjs").read_bytes(),
        **{name: _archive(files) for name, files in (first | later).items()},
    }
    with ThreadPoolExecutor(4) as pool:
        packed = dict(zip(contents, pool.map(_compressed, contents, contents.values()), strict=True))
    return {
        name: _part(name, ".bin", content, "later" if name in later else _STAGES.get(name, "solve"))
        for name, content in sorted(packed.items())
    } | {
        # Not every static host knows that .mjs is JavaScript.
        name: _part(name, ".js", (npm / path).read_bytes(), "script")
        for name, path in _SCRIPTS.items()
    }


def licences() -> str:
    """The notices that must go with copies of the runtime."""
    npm = downloads.npm_packages()
    version = json.loads((npm / "pyodide/package.json").read_bytes())["version"]
    notices = [
        f"Pyodide {version} is under the Mozilla Public License 2.0, and holds CPython, "
        "which is under the Python Software Foundation License. "
        "Their source is at https://github.com/pyodide/pyodide.",
        f"zstddec\n\n{(npm / 'zstddec/LICENSE').read_text('utf-8')}",
        (FOLDER / "README.md").read_text("utf-8"),
    ]
    for wheel in downloads.wheels():
        with zipfile.ZipFile(wheel) as files:
            names = [name for name in files.namelist() if re.search(r"dist-info/.*LICEN[CS]E[^/]*$", name)]
            notices += [f"{name}\n\n{files.read(name).decode(errors='replace')}" for name in names]
    return f"\n\n{'=' * 72}\n".join(notices)


def _divided(sources: Mapping[str, Files], imported: Imported) -> tuple[dict[str, Files], dict[str, Files]]:
    """The parts that a first solve needs, and the others."""
    first: dict[str, Files] = defaultdict(dict)
    later: dict[str, Files] = defaultdict(dict)
    for source, files in sources.items():
        is_needed = not imported.first.isdisjoint(files)
        # The smaller packages share their requests.
        group = source if source in (STDLIB, _OWN, "numpy") or not is_needed else "packages"
        for name, content in files.items():
            if name in imported.first or name.endswith("/course.json"):
                first[group][name] = content
            elif source == _OWN and name.endswith(".csv") and PurePosixPath(name).stem in LAZY_FILES:
                later[PurePosixPath(name).stem][name] = content
            elif source == _OWN or (source == STDLIB and name in imported.later):
                later[_COMMON][name] = content
            else:
                later[f"{group}.rest" if is_needed else group][name] = content
    return first, later


def _entry_modules(sources: Mapping[str, Files]) -> list[str]:
    """Ours, each package, and each compiled module, which gets no second try if its own imports fail."""
    libraries = (name for source in sources.keys() - {_OWN, STDLIB} for name in sources[source])
    names = [
        *(name for name in sources[_OWN] if "__main__" not in name),
        *(name for name in libraries if re.fullmatch(r"\w+/__init__\.pyc|.*\.so", name)),
    ]
    return sorted(path.replace("/", ".") for path in map(module_path, names) if path)


def _archive(files: Files) -> bytes:
    """A line of JSON with each file's size, and then the files. A zip takes Pyodide ten times as long."""
    names = sorted(files, key=lambda name: (PurePosixPath(name).suffix, name))
    return (
        json.dumps({name: len(files[name]) for name in names})
        + b"\n"
        + b"".join(map(files.__getitem__, names))
    )


def _compressed(name: str, content: bytes) -> bytes:
    def compress(folder: Path) -> None:
        (folder / "part").write_bytes(content)
        downloads.script("compress for the browser", _COMPRESS, folder / "part")

    return (downloads.cached(name, _COMPRESS.encode() + content, compress) / "part").read_bytes()


def _part(name: str, suffix: str, content: bytes, stage: str) -> Part:
    return Part(f"runtime/{name}-{hashlib.sha256(content).hexdigest()[:12]}{suffix}", content, stage)
