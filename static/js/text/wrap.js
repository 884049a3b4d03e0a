/** Breaks text into lines for a canvas or a figure, and finds the formulas that a browser should not break. */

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

const TERM = String.raw`(?:\([^()]*\)|\S)+`;
const RUN = new RegExp(`(${TERM}(?: [=≈≥≤<>+−·×] ${TERM})*)`);

/** In characters: about a line on a phone. */
const LONGEST_FORMULA = 32;

/**
 * Splits plain text so that the pieces at odd places are formulas, each of which should stay on one line.
 * @param {string} text
 */
export function splitAtFormulas(text) {
  const pieces = [""];
  for (const run of text.split(RUN)) {
    if (!/[=≈≥≤<>+−/‖]|\d, /.test(run)) pieces[pieces.length - 1] += run;
    else if (run.length <= LONGEST_FORMULA) pieces.push(run, "");
    else pieces.push(...run.split(/( )/), "");
  }
  return pieces;
}
