/** Runs app/svm_playground/browser_worker.py under Pyodide. Each message gets one reply: a status word, then optional text. */

import { unpacked } from "./gzip.js";
import { refuseWasmGc } from "./wasm-gc.js";

/** @type {any} */
let python;
/** @type {(route: string, body?: string | Uint8Array) => string} */
let answer;

/** @param {ArrayBuffer} part */
const bytesOf = (part) => unpacked(part).arrayBuffer();

/** @param {Record<string, ArrayBuffer>} packages */
async function install(packages) {
  for (const archive of await Promise.all(Object.values(packages).map(bytesOf))) {
    python.unpackArchive(archive, "zip", { extractDir: "/packages" });
    python.runPython("import importlib; importlib.invalidate_caches()");
  }
}

/**
 * @param {{loader: string, bindings: string, base: string, seconds: number}} start
 * @param {Record<string, ArrayBuffer>} parts
 */
async function begin(start, { interpreter, python_stdlib, loader, bindings, ...packages }) {
  refuseWasmGc();
  const modules = await Promise.all([import(start.loader), import(start.bindings)]).catch(() => null);
  if (!modules) return "unloaded";
  const [program, library] = await Promise.all([interpreter, python_stdlib].map(bytesOf));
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

/** @param {{start?: any, parts: Record<string, ArrayBuffer>, route: string, body?: string | ArrayBuffer}} message */
async function respond({ start, parts, route, body }) {
  if (start) return begin(start, parts);
  await install(parts);
  return answer(route, body instanceof ArrayBuffer ? new Uint8Array(body) : body);
}

addEventListener("message", async ({ data }) => {
  try {
    postMessage(await respond(data));
  } catch (error) {
    console.error(error);
    postMessage("crashed");
  }
});
