/** Reads what `_archive` writes, in app/svm_playground/commands/site/runtime.py. */

const NEWLINE = 10;

/** @type {(files: any, folder: string, archive: Uint8Array) => void} into Emscripten's file system, with no copy */
export function install(files, folder, archive) {
  let start = archive.indexOf(NEWLINE) + 1;
  /** @type {Record<string, number>} */
  const sizes = JSON.parse(new TextDecoder().decode(archive.subarray(0, start)));
  const paths = Object.keys(sizes).map((name) => `${folder}/${name}`);
  for (const parent of new Set(paths.map((path) => path.slice(0, path.lastIndexOf("/")))))
    files.mkdirTree(parent);
  for (const [index, size] of Object.values(sizes).entries()) {
    files.writeFile(paths[index], archive.subarray(start, start + size), { canOwn: true });
    start += size;
  }
}
