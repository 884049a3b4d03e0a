/** Runs app/svm_playground/browser_worker.py under Pyodide. Each message gets one reply: a status word, then optional text. */

/** @type {any} */
let python;
/** @type {(route: string, body?: string | Uint8Array) => string} */
let answer;

/** @param {Blob} part */
const unpacked = (part) =>
  new Response(part.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();

/** @param {Record<string, Blob>} packages */
async function install(packages) {
  for (const archive of await Promise.all(Object.values(packages).map(unpacked))) {
    python.unpackArchive(archive, "zip", { extractDir: "/packages" });
    python.runPython("import importlib; importlib.invalidate_caches()");
  }
}

/**
 * @param {{loader: string, bindings: string, base: string, seconds: number}} start
 * @param {Record<string, Blob>} parts
 */
async function begin(start, { interpreter, python_stdlib, loader, bindings, ...packages }) {
  const modules = await Promise.all([import(start.loader), import(start.bindings)]).catch(() => null);
  if (!modules) return "unloaded";
  const [program, library] = await Promise.all([interpreter, python_stdlib].map(unpacked));
  // Pyodide would only log this failure, and wait for ever.
  if (!(await WebAssembly.compile(program).catch(() => null))) return "unable";
  // Pyodide fetches its two files by URL, so serve them from memory. This also blocks all other network access.
  self.fetch = async (address) =>
    String(address).endsWith(".wasm")
      ? new Response(program, { headers: { "Content-Type": "application/wasm" } })
      : new Response(library);
  python = await modules[0].loadPyodide({
    indexURL: start.base,
    createPyodideModule: modules[1].default,
    lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
    env: { PYTHONOPTIMIZE: "2", PYTHONPATH: "/packages" },
  });
  await install(packages);
  answer = python.pyimport("svm_playground.browser_worker").Engine(start.base, start.seconds).answer;
  return "ready";
}

/** @param {{start?: any, parts: Record<string, Blob>, route: string, body?: string | Blob}} message */
async function respond({ start, parts, route, body }) {
  if (start) return begin(start, parts);
  await install(parts);
  return answer(route, body instanceof Blob ? new Uint8Array(await body.arrayBuffer()) : body);
}

addEventListener("message", async ({ data }) => {
  try {
    postMessage(await respond(data));
  } catch (error) {
    console.error(error);
    postMessage("crashed");
  }
});
