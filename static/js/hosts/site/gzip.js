/** The build compresses its files itself, since many web spaces compress nothing. */

/** @param {ArrayBuffer} packed */
export const unpacked = (packed) =>
  new Response(new Response(packed).body?.pipeThrough(new DecompressionStream("gzip")));
