/** Wraps localStorage and sessionStorage, which may be unavailable or full. */

/** @param {string} text */
export function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} key
 */
export function read(area, key) {
  try {
    return window[area].getItem(key);
  } catch {
    return null; // Sandboxed iframes and some private windows have no storage.
  }
}

/** @type {(area: "localStorage" | "sessionStorage", key: string, text: string) => boolean} */
export function write(area, key, text) {
  try {
    window[area].setItem(key, text);
    return true;
  } catch {
    return false; // The scene on the page is unaffected.
  }
}

/** @type {(area: "localStorage" | "sessionStorage", key: string) => void} */
export function remove(area, key) {
  if (read(area, key) !== null) window[area].removeItem(key);
}
