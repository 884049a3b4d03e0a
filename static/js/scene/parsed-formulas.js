/** Caches the typed formulas that the API has parsed, and evaluates them. The page has no parser. */

/**
 * @typedef {number | string | [string, ...any[]]} Tree see app/svm_playground/kernels/formulas/tree.py
 * @typedef {Api<"Reading"> & {tree: Tree}} ParsedFormula
 */

/** @type {Map<string, ParsedFormula>} by the typed text. `State.formulaVersion` counts its changes. */
export const parsedFormulas = new Map();

/** @type {Record<string, (...operands: number[]) => number>} */
const OPERATIONS = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "^": Math.pow,
  neg: (a) => -a,
  exp: Math.exp,
  log: Math.log,
  sqrt: Math.sqrt,
  abs: Math.abs,
  sin: Math.sin,
  cos: Math.cos,
  tanh: Math.tanh,
  min: Math.min,
  max: Math.max,
};

/** @type {(tree: Tree, ...at: number[]) => number} evaluates a feature at a point's coordinates */
export function featureValue(tree, ...at) {
  if (typeof tree === "number") return tree;
  if (tree === "norm_x") return Math.hypot(...at);
  if (typeof tree === "string") return { pi: Math.PI, e: Math.E }[tree] ?? at[Number(tree.slice(1)) - 1];
  const [operation, ...operands] = tree;
  return OPERATIONS[operation](...operands.map((operand) => featureValue(operand, ...at)));
}

/** @param {string} typed */
export const canonicalText = (typed) => parsedFormulas.get(typed)?.text ?? typed;
