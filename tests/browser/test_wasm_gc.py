"""iOS 18 crashes on WebAssembly's garbage collection, so no module that uses it may reach the browser."""

import shutil
import subprocess
from base64 import b64decode

from tests.support.browser import Playground
from tests.support.site import ask_in_page, goes_live

RECORD = """
    self.compiled = [];
    const record = (source) => {
        if (!(source instanceof WebAssembly.Module))
            compiled.push(source instanceof Response ? source.clone().blob() : new Blob([source]));
        return source;
    };
    for (const name of ["compile", "instantiate", "compileStreaming", "instantiateStreaming"]) {
        const native = WebAssembly[name];
        WebAssembly[name] = async (source, ...rest) => native(record(await source), ...rest);
    }
    WebAssembly.Module = new Proxy(WebAssembly.Module, {
        construct: (Native, [source]) => new Native(record(source)),
    });
"""
RECORD_IN_WORKERS = f"""
    delete Navigator.prototype.serviceWorker;
    const address = (code) => URL.createObjectURL(new Blob([code], {{ type: "text/javascript" }}));
    window.Worker = class extends Worker {{
        constructor(script, options) {{
            super(address(`import "${{address({RECORD!r})}}"; import "${{script}}";`), options);
        }}
    }};
"""
AS_DATA_URLS = """Promise.all(compiled.map(async (blob) => new FileReaderSync().readAsDataURL(await blob)))"""


def test_every_module_that_the_site_compiles_is_valid_without_it(browser, site):
    assert shutil.which("wasm-validate"), "This test needs WABT. On Debian or Ubuntu: sudo apt install wabt"
    with browser.new_context(bypass_csp=True) as context:
        context.add_init_script(RECORD_IN_WORKERS)
        page = Playground(context.new_page(), site).page
        goes_live(page)
        assert '"points"' in ask_in_page(page, "generate", {"name": "moons"})
        recorded = {url for worker in page.workers for url in worker.evaluate(AS_DATA_URLS)}
    modules = [b64decode(url.partition(",")[2]) for url in recorded]
    for name in (b"Py_Initialize", b"PyInit__multiarray_umath", b"PyInit_mtrand"):
        assert any(name in module for module in modules), name
    for module in modules:
        check = subprocess.run(
            ["wasm-validate", "--enable-exceptions", "-"], input=module, capture_output=True
        )
        assert check.returncode == 0, f"a module of {len(module)} bytes: {check.stderr[:300]}"
