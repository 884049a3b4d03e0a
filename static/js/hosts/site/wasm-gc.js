/**
 * Keeps Pyodide off WebAssembly's garbage collection, which crashes iOS 18. As it loads, Pyodide compiles
 * two tiny modules that use it, and does their jobs in JavaScript if they are refused.
 */

/** Real libraries are larger, and may hold any byte as data. */
const TINY_BYTES = 1024;
/** Every instruction of the extension starts with it. */
const GC_PREFIX = 0xfb;

/** @param {ArrayBuffer | Uint8Array} source */
function check(source) {
  if (source.byteLength < TINY_BYTES && new Uint8Array(source).includes(GC_PREFIX))
    throw new WebAssembly.CompileError("wasm-gc is turned off");
}

/** Call it before Pyodide is imported. */
export function refuseWasmGc() {
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (/** @type {any} */ source) => {
    check(source);
    return compile(source);
  };
  WebAssembly.Module = new Proxy(Module, {
    construct(_, [source]) {
      check(source);
      return new Module(source);
    },
  });
}
