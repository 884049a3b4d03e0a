"""The page's modules, joined by esbuild into a few files."""

import re
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from svm_playground.backends import json
from svm_playground.commands.site import bytecode, downloads
from svm_playground.pages.assets import STATIC
from svm_playground.pages.template_context import PAGES

_OWN_ADDRESSES = ("js/api/client.js", "js/hosts/transport.js", "js/plot/base-plot.js")
"""Modules that can still be imported by name, which is how tests and benchmarks reach into the page."""
_WORKER = "js/hosts/site/worker.js"
_OTHER_HOSTS = ("js/hosts/http.js", "js/hosts/notebook-transport.js")
_DYNAMIC_IMPORT = re.compile(rb"""\bimport\((?=["`]\.)""")
_ESBUILD = """
const [esbuild, folder, ...builds] = process.argv.slice(1);
const { buildSync } = (await import(esbuild)).default;
const outputs = builds.map((entries) => buildSync({
  absWorkingDir: folder, entryPoints: entries.split(" "), outbase: "js", outdir: "out/js",
  bundle: true, splitting: true, minify: true, format: "esm",
  target: ["safari16.4", "chrome120", "firefox115"], metafile: true, logLevel: "error",
}).metafile.outputs);
(await import("node:fs")).writeFileSync(`${folder}/outputs.json`, JSON.stringify(Object.assign(...outputs)));
"""


@dataclass(frozen=True)
class Bundle:
    files: dict[str, bytes]
    imports: dict[str, list[str]]
    """For each file, all the others that it needs"""


def bundle() -> Bundle:
    # Each `import()` would get a file of its own. A `require()` runs as late, from the same file.
    sources = {
        name: b"" if f"js/{name}" in _OTHER_HOSTS else _DYNAMIC_IMPORT.sub(b"require(", source)
        for name, source in bytecode.files_in(STATIC / "js").items()
    }
    with TemporaryDirectory() as scratch:
        downloads.write_into(Path(scratch, "js"), sources)
        esbuild = (downloads.npm_packages() / "esbuild/lib/main.js").resolve().as_uri()
        entries = " ".join([*PAGES.values(), *_OWN_ADDRESSES])
        downloads.script("bundle the page", _ESBUILD, esbuild, Path(scratch).resolve(), entries, _WORKER)
        outputs = json.loads(Path(scratch, "outputs.json").read_bytes())
        return Bundle(
            bytecode.files_in(Path(scratch, "out")),
            {
                name.removeprefix("out/"): [each["path"].removeprefix("out/") for each in output["imports"]]
                for name, output in outputs.items()
            },
        )
