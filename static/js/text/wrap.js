/** Breaks text into lines where no browser does it: on a canvas, and in a figure. */

/**
 * Lines end at spaces, and inside a word only if it is longer than a line.
 * @param {string} text
 * @param {(line: string) => boolean} fits
 * @returns {string[]}
 */
export function linesOf(text, fits) {
  if (fits(text)) return [text];
  const pieces = text.split(/(?= )/).flatMap((word) => (fits(word.trim()) ? [word] : [...word]));
  const lines = [""];
  for (const piece of pieces) {
    const last = lines[lines.length - 1];
    if (!last || fits(last + piece)) lines[lines.length - 1] = (last + piece).trimStart();
    else lines.push(piece.trimStart());
  }
  return lines;
}
