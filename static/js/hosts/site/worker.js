/**
 * Runs app/svm_playground/browser under Pyodide. The first message names its scripts.
 * Each of the others gets one reply: a status word, then optional text.
 */

import { install } from "./archive.js";
import { refuseWasmGc } from "./wasm-gc.js";

/** @typedef {Record<string, ArrayBuffer>} Parts */

const LIBRARY = "/library";

/** @type {Promise<boolean>} */
let prepared;
/** @type {(options: object) => Promise<any>} */
let loadPyodide;
/** @type {(part: ArrayBuffer) => Uint8Array<ArrayBuffer>} */
let unpacked;
/** @type {any} */
let python;
/** @type {(route: string, body?: string | Uint8Array) => string} */
let answer;

// This blocks all network access. The decoder fetches a data: address, and Pyodide gets its files below.
self.fetch = async (address) => {
  const [, base64 = ""] = String(address).split(";base64,");
  return new Response(Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)));
};

/** @type {(packed: ArrayBuffer, plain: string) => Promise<any>} the plain file is for where a blob: is refused */
async function importBindings(packed, plain) {
  const address = URL.createObjectURL(new Blob([unpacked(packed)], { type: "text/javascript" }));
  return import(address).catch(() => import(plain)).finally(() => URL.revokeObjectURL(address));
}

/** @param {Parts} parts */
function installAll(parts) {
  for (const part of Object.values(parts)) {
    install(python.FS, LIBRARY, unpacked(part));
    python.pyimport("importlib").invalidate_caches();
  }
}

/** @type {(scripts: {loader: string, decoder: string}) => Promise<boolean>} whether they could be downloaded */
async function prepare(scripts) {
  refuseWasmGc();
  const modules = await Promise.all([import(scripts.loader), import(scripts.decoder)]).catch(() => null);
  if (!modules) return false;
  const decoder = new modules[1].ZSTDDecoder();
  await decoder.init();
  loadPyodide = modules[0].loadPyodide;
  unpacked = (part) => decoder.decode(new Uint8Array(part));
  return true;
}

/** @type {Record<string, (message: any) => Promise<string>>} */
const STEPS = {
  /** @param {{bindings: string, parts: Parts}} message */
  async boot({ bindings, parts }) {
    if (!(await prepared)) return "unloaded";
    const importing = importBindings(parts.bindings, bindings).catch(() => null);
    const compiling = WebAssembly.compile(unpacked(parts.interpreter)).catch(() => null);
    const stdlib = unpacked(parts.python_stdlib);
    const [glue, program] = await Promise.all([importing, compiling]);
    if (!glue) return "unloaded";
    if (!program) return "unable";
    return new Promise((resolve, reject) => {
      // Pyodide takes no compiled module. It would also only log a failure, and wait for ever.
      WebAssembly.instantiateStreaming = async (_, imports) => {
        const instantiating = WebAssembly.instantiate(program, imports);
        instantiating.catch(reject);
        return { module: program, instance: await instantiating };
      };
      loadPyodide({
        indexURL: bindings,
        createPyodideModule: glue.default,
        lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
        env: { PYTHONOPTIMIZE: "2", PYTHONPATH: LIBRARY },
        fsInit: (/** @type {any} */ files) => install(files, LIBRARY, stdlib),
      }).then((loaded) => {
        python = loaded;
        resolve("ready");
      }, reject);
    });
  },

  /** @param {{base: string, seconds: number, parts: Parts}} message */
  async begin({ base, seconds, parts }) {
    installAll(parts);
    answer = python.pyimport("svm_playground.browser.engine").Engine(base, seconds).answer;
    return "ready";
  },

  /** @param {{route: string, body?: string | ArrayBuffer, parts: Parts}} message */
  async answer({ route, body, parts }) {
    installAll(parts);
    return answer(route, body instanceof ArrayBuffer ? new Uint8Array(body) : body);
  },
};

addEventListener("message", async ({ data }) => {
  try {
    if (data.scripts) prepared = prepare(data.scripts);
    else postMessage(await STEPS[data.step](data));
  } catch (error) {
    console.error(error);
    postMessage("crashed");
  }
});
