/** The primal, the dual, the answer and its certificate, with the current numbers. */

import { byId, element, find, radioGroup, show } from "../dom.js";
import { isWeighted } from "../scene/classes.js";
import { hasClasses, hasTarget, taskOf, usesNu } from "../scene/tasks.js";
import { boundary, dual, functionOf, primal, spaceDefinition } from "../text/formulas.js";
import { line, node, number, part } from "../text/mathml.js";
import { formatCount, formatNumber, ZERO_TOLERANCE } from "../text/numbers.js";
import { pairTitle, STATUS_NAMES } from "../text/words.js";
import { renderPanel } from "../ui/panels.js";
import { showSymbols } from "../ui/symbols.js";

/** @typedef {(Node | string)[][]} Lines */

const DIGITS = 6;
/** Of a longer w, only the first few entries are written out. */
const MAX_LISTED = 12;
const MAX_SCALINGS = 4;
const CHOOSE_A_MACHINE =
  "Each machine solves this problem for its own points. Choose one under “Showing” to see its answer.";

/**
 * @param {string} id
 * @param {Lines} lines
 */
const write = (id, lines) => byId(id).replaceChildren(...lines.map((each) => element("p", {}, ...each)));

/** @param {string} text */
const note = (text) => element("span", { class: "note" }, text);

/** @param {Store} store */
export function mount(store) {
  const setNotation = radioGroup("maths-notation", (/** @type {"C" | "lambda"} */ notation) =>
    store.setPreferences({ notation }),
  );
  renderPanel(
    store,
    "maths",
    (state) => [state.scene.model, state.result, state.formulaVersion, state.preferences.notation],
    ({ scene, result, preferences: { notation } }) => {
      const solved = result?.scene ?? scene;
      const { model } = solved;
      const [isClassifier, hasNu] = [hasClasses(solved), usesNu(solved)];
      const isSoft = !isClassifier || model.mode === "soft";
      const isScaled = notation === "lambda" && isClassifier && isSoft && !hasNu;
      const isBall = solved.task === "outliers" && model.shape === "ball";
      setNotation(notation);
      show(find(".segmented", HTMLElement, byId("maths-panel")), isClassifier && !hasNu);
      showSymbols(byId("maths-panel"), {
        w: !isBall,
        b: model.bias && solved.task !== "outliers",
        a: isBall,
        r: isBall,
        ξ: isSoft,
        ρ: hasNu && !isBall,
        C: hasTarget(solved) || (isSoft && !hasNu),
        λ: isScaled,
        ν: hasNu,
        m: hasNu,
        c: isSoft && isWeighted(solved),
        φ: model.space !== "linear",
        K: model.space === "kernel",
      });
      const total = hasNu && isWeighted(solved) ? [[note("With weights, m is their sum.")]] : [];
      write("primal", [
        ...primal(solved, notation),
        ...spaceDefinition(model),
        ...scalingLines(result),
        ...total,
      ]);
      write("dual", dual(solved, notation));
      write("answer", result ? answerLines(result) : [[note("There is no answer yet.")]]);
      write(
        "certificate",
        result ? proofLines(result, isScaled ? 1 / model.C : 1) : [[note("Nothing to prove yet.")]],
      );
    },
  );
}

/** @type {(result: Result | null) => Lines} */
function scalingLines(result) {
  const [{ mean = [], scale = [] }, ofTarget] = [result?.scaling ?? {}, result?.fit?.target_scaling];
  const shift = (/** @type {number} */ centre) =>
    part(centre < 0 ? "plus" : "minus", { term: Math.abs(centre) });
  const features =
    mean.length > MAX_SCALINGS
      ? [line("scalings")]
      : mean.map((centre, axis) =>
          line("scaling", { axis: axis + 1, shift: shift(centre), scale: scale[axis] }),
        );
  return ofTarget
    ? [...features, line("target-scaling", { ...ofTarget, shift: shift(ofTarget.mean) })]
    : features;
}

/** @type {(result: Result, fit: Fit) => [vector: string, values: number[] | null, scalar: string, value: number]} */
function unknownsOf({ scene }, { w, b, rho, centre, radius }) {
  if (typeof radius === "number") return ["a", centre ?? null, "r", radius];
  return scene.task === "outliers"
    ? ["w", w, "ρ", rho ?? 0]
    : ["w", w, "b", Math.abs(b) < ZERO_TOLERANCE ? 0 : b];
}

/** @type {(result: Result, fit: Fit) => Element[]} in pieces, so that it can wrap */
function unknownsLine(result, fit) {
  const [vector, w, scalar, value] = unknownsOf(result, fit);
  const holes = { vector: node("mi", vector), scalar: node("mi", scalar), b: number(value, DIGITS) };
  if (!w)
    return line("implicit-weights", { ...holes, coefficient: part(`coefficient-${taskOf(result.scene)}`) });
  const isCut = w.length > MAX_LISTED;
  const entries = w.slice(0, isCut ? 3 : undefined).map((coefficient) => number(coefficient, DIGITS));
  if (w.length <= 3)
    return line("weights", { ...holes, w: entries.flatMap((entry) => [node("mo", ","), entry]).slice(1) });
  const numbered = [
    ...entries.entries(),
    ...(isCut ? [[w.length - 1, number(w[w.length - 1], DIGITS)]] : []),
  ];
  const pieces = numbered.map(([index, value]) =>
    line("entry", { ...holes, index: Number(index) + 1, value }),
  );
  return [
    ...(isCut ? pieces.toSpliced(-1, 0, line("and-so-on")) : pieces).flat(),
    ...line("bias-value", holes),
  ];
}

/** @type {(result: Result) => Lines} */
function answerLines(result) {
  const { fit, scene, pair, isIndefinite, reply } = result;
  if (isIndefinite) return [[note("The formula is no kernel here, so no answer could be proved the best.")]];
  if (!pair) return [[note(CHOOSE_A_MACHINE)]];
  if (reply.status === "no_margin")
    return [[note("The best w is 0, so there is no boundary and no margin.")]];
  if (!fit) return [[note("No w and b meet every constraint, and the dual grows without limit.")]];
  const unknowns = unknownsLine(result, fit);
  if (!hasClasses(scene)) return [unknowns, functionOf(scene, fit.epsilon)];
  if (fit.margin === null) return [unknowns, [note("With w = 0 there is no boundary and no margin.")]];
  const scaled = `All is divided by ρ. That gives the usual SVM with C = 1/(mρ) = ${formatNumber(fit.equivalent_C ?? 0, DIGITS)}.`;
  return [
    ...(usesNu(scene) ? [[note(scaled)]] : []),
    unknowns,
    line("margin", { margin: number(fit.margin, DIGITS) }),
    boundary(scene.model, fit, { digits: 4, maxTerms: 15 }),
  ];
}

/**
 * @param {Result} result
 * @param {number} factor converts the objective written with C to the notation shown
 * @returns {Lines}
 */
function proofLines({ fit, witness, reply, pair, machines, scene }, factor) {
  if (!pair)
    return machines.flatMap(({ classes, status, certificate }) => [
      [note(`${pairTitle(scene, classes)}: ${STATUS_NAMES[status]}`)],
      certificate ? line("checks", { gap: number(certificate.gap, 2), kkt: number(certificate.kkt, 2) }) : [],
    ]);
  if (reply.direction) {
    const parts = reply.direction.flatMap((value, index) =>
      value ? `${formatNumber(value)} at point ${index + 1}` : [],
    );
    const listed =
      parts.length > 12 ? `spread over the ${formatCount(parts.length)} marked points` : parts.join(", ");
    return [
      line("not-convex"),
      [note(`Here v is ${listed}. For a kernel that sum is a squared length, which cannot be negative.`)],
    ];
  }
  if (!fit && !hasClasses(scene))
    return [
      [
        note(
          "Some α within their limits mix the marked points into the origin, so no plane parts them from it.",
        ),
      ],
    ];
  if (!fit) {
    const count = formatCount(witness?.weights.filter(Boolean).length ?? 0);
    const meaning = usesNu(scene)
      ? `Weights μ on the ${count} marked points cancel out, and none exceeds what this ν allows. So the reduced hulls meet.`
      : `Weights μ ≥ 0 on the ${count} marked points cancel out, which they could not do if a boundary separated them.`;
    return [line("witness", { distance: number(witness?.distance ?? 0, 2) }), [note(meaning)]];
  }
  const { gap, kkt, dual_objective } = fit.certificate;
  const meaning =
    fit.status === "optimal"
      ? "No dual value can exceed a primal one, so when the two meet, both are optimal. Both checks are within 10⁻⁶."
      : "A proof needs both checks within 10⁻⁶, with room to spare for rounding. This answer falls short.";
  const equal = hasTarget(scene) ? "with ε fixed at the value found" : "with the C that this ν equals";
  const restated = usesNu(scene) && scene.task !== "outliers" ? `These are for the problem ${equal}. ` : "";
  const work = `It took ${formatCount(fit.solver.iterations)} steps and ${formatNumber(1000 * fit.solver.seconds, 2)} ms.`;
  return [
    line("objectives", {
      primal: number(factor * fit.objective, 8),
      dual: number(factor * dual_objective, 8),
    }),
    line("checks", { gap: number(gap, 2), kkt: number(kkt, 2) }),
    [note(`${restated}${meaning} ${work}`)],
  ];
}
