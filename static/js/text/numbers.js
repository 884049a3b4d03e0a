/** Writing and reading numbers. */

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
/** A smaller value of f or b is rounding error. */
export const ZERO_TOLERANCE = 1e-11;

/** @param {string} text */
export const withMinus = (text) => text.replace("-", "−");

/** @param {number} exponent */
const superscript = (exponent) =>
  String(exponent).replace(/./g, (digit) => (digit === "-" ? "⁻" : SUPERSCRIPTS[Number(digit)]));

/** @param {number} index */
export const subscript = (index) => String(index).replace(/./g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]);

/**
 * To a few significant digits, as a mantissa and a power of ten that is 0 for everyday sizes.
 * @param {number} value
 * @param {number} digits
 */
export function scientific(value, digits) {
  const size = Math.abs(Number(value.toPrecision(digits)));
  if (size === 0 || (size >= 1e-3 && size < 1e6)) {
    const rounded = size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits));
    return { mantissa: withMinus(String(rounded)), exponent: 0 };
  }
  const [mantissa, exponent] = value.toExponential(digits - 1).split("e");
  return { mantissa: withMinus(String(Number(mantissa))), exponent: Number(exponent) };
}

/** @param {number} value */
export function formatNumber(value, digits = 3) {
  const { mantissa, exponent } = scientific(value, digits);
  if (exponent === 0) return mantissa;
  return `${mantissa === "1" ? "" : `${mantissa}×`}10${superscript(exponent)}`;
}

/**
 * For f and b, which are of order 1, so a tiny value is rounding error and is shown as 0.
 * @param {number} value
 */
export const formatScore = (value, digits = 3) =>
  formatNumber(Math.abs(value) < ZERO_TOLERANCE ? 0 : value, digits);

/** @param {number} share */
export const formatPercent = (share, decimals = 1) => `${(100 * share).toFixed(decimals)}%`;

/** @type {(share: number) => string} a part is never rounded to all or nothing */
export function formatShare(share) {
  if (share > 0.99 && share < 1 - 1e-9) return "over 99%";
  if (share < 0.01 && share > 1e-9) return "under 1%";
  // An eighth is 12.5%, as a ν of 0.125 is.
  const tenths = Math.round(1000 * share);
  return formatPercent(share, tenths % 10 && Math.abs(1000 * share - tenths) < 1e-6 ? 1 : 0);
}

/** @param {number} count */
export const formatCount = (count) => count.toLocaleString("en");

/**
 * For a field that can be edited and read back.
 * @param {number} value
 */
export const formatTyped = (value) => String(Number(value.toPrecision(10)));

/**
 * Reads 0.5, 0,5, 1/2, 5e-1 and a typeset minus. NaN for anything else, including "1,000",
 * which could be one or a thousand.
 * @param {string} text
 */
export function parseNumber(text) {
  const parts = text.replaceAll("−", "-").split("/");
  if (parts.length > 2) return Number.NaN;
  const [numerator, denominator = 1] = parts.map((part) => {
    const trimmed = part.trim();
    const isNumber = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i.test(trimmed);
    const isAmbiguous = /^[+-]?[1-9]\d{0,2},\d{3}$/.test(trimmed);
    return isNumber && !isAmbiguous ? Number(trimmed.replace(",", ".")) : Number.NaN;
  });
  return numerator / denominator;
}

/** @type {(margin: number | null) => string} a margin is a distance, so a line with a point on its wrong side has none */
export const formatMargin = (margin) => (margin === null || margin < 0 ? "none" : formatNumber(margin));

/** @type {(value: number, digits: number, round: (scaled: number) => number) => number} */
function roundedBy(value, digits, round) {
  if (!value) return 0;
  const unit = 10 ** (Math.floor(Math.log10(value)) + 1 - digits);
  return Number((round(Number((value / unit).toPrecision(12))) * unit).toPrecision(digits));
}

/** @type {(value: number, digits: number) => number} to significant digits, for a value that must not fall under a limit */
export const roundedUp = (value, digits) => roundedBy(value, digits, Math.ceil);

/** @type {typeof roundedUp} */
export const roundedDown = (value, digits) => roundedBy(value, digits, Math.floor);
