/** The bounds on offer, each as a sum of named terms. The API works them out; this file only words them. */

import { formatCount, formatNumber } from "../../text/numbers.js";

/**
 * @typedef {{name: string, value: number, meaning: string}} Term
 * @typedef {{bounds: Api<"BoundSet">, atTheta: Api<"ThetaReply">, count: number}} Sample `count` is m
 * @typedef {object} Kind
 * @property {string} name
 * @property {string} title in the menu
 * @property {string} claim what it says
 * @property {boolean} [usesTheta]
 * @property {(sample: Sample) => Term[] | string} terms or why there is no such bound here
 */

/** @type {(bound: Api<"BoundReply">, sample: Sample, factor: string, ratio: string, lengths: Pair) => Term[]} */
function marginTerms({ empirical, complexity, confidence, level }, sample, factor, ratio, lengths) {
  const { theta } = sample.atTheta;
  const [radius, norm, threshold, value, power] = [
    ...lengths,
    theta,
    (lengths[0] * lengths[1]) / theta,
    2 ** level,
  ].map((each) => formatNumber(each));
  return [
    {
      name: "Margin error",
      value: empirical,
      meaning: `The share of the m = ${formatCount(sample.count)} points with y·f ≤ θ = ${threshold}: wrong, or too close to call.`,
    },
    {
      name: "Complexity",
      value: complexity,
      meaning: `How well such boundaries could fit noise: 2×${power}/√m${factor}. The ${power} is ${ratio} = ${radius}×${norm}/${threshold} = ${value}, rounded up to one of 2, 4, 8…`,
    },
    {
      name: "Confidence",
      value: confidence,
      meaning: "Room for an unlucky sample, so that the bound holds for 95% of samples.",
    },
  ];
}

/** @type {(bound: Api<"BoundReply">, count: number, aboutLevel: string) => Term[]} */
const vcTerms = ({ empirical, complexity }, count, aboutLevel) => [
  {
    name: "Training error",
    value: empirical,
    meaning: `The share of the m = ${formatCount(count)} points that are misclassified.`,
  },
  {
    name: "Complexity",
    value: complexity,
    meaning: `How well such boundaries could fit noise, with room for an unlucky sample. It grows with h/m. ${aboutLevel}`,
  },
];

/** @type {Record<string, Kind>} by the variant in `panelSettings.chart`; the first has none */
export const KINDS = {
  "": {
    name: "Margin bound",
    title: "Bound from the margin",
    claim: "The error on new points is very probably at most this sum.",
    usesTheta: true,
    terms(sample) {
      const { w_l2, radius_l2 } = sample.bounds.capacity;
      return marginTerms(sample.atTheta.l2, sample, "", "R‖w‖/θ", [radius_l2, w_l2]);
    },
  },
  sparse: {
    name: "ℓ1/ℓ∞ bound",
    title: "Bound when few features matter (ℓ1/ℓ∞)",
    claim:
      "The margin bound uses two lengths (ℓ2/ℓ2). This uses ‖w‖₁, the sum of the weights’ sizes (ℓ1), and R∞, the largest size of a feature (ℓ∞).",
    usesTheta: true,
    terms(sample) {
      const { w_l1, radius_max, dimension } = sample.bounds.capacity;
      if (!sample.atTheta.l1)
        return "It needs a list of features, and this kernel gives only their inner products.";
      const rival = formatNumber(sample.atTheta.l2.complexity);
      const factor = `, times √(2 ln 2d) for d = ${dimension} features, against ${rival} with ℓ2`;
      return marginTerms(sample.atTheta.l1, sample, factor, "R∞‖w‖₁/θ", [radius_max ?? 0, w_l1 ?? 0]);
    },
  },
  vc: {
    name: "VC bound",
    title: "Bound from the VC dimension",
    claim: "The error on new points is very probably at most this sum, whatever the margin.",
    terms({ bounds: { vc, capacity }, count }) {
      const meaning = "the VC dimension: the most points that they can label in every way";
      if (vc) return vcTerms(vc, count, `Here h = ${formatCount(vc.level)}, ${meaning}.`);
      return capacity.vc_dimension
        ? `It needs more points than the VC dimension, which is ${formatNumber(capacity.vc_dimension, 6)} here.`
        : "It needs a finite VC dimension, and none is known for this kernel.";
    },
  },
  radius: {
    name: "Heuristic bound",
    title: "VC bound with the margin (a heuristic)",
    claim:
      "A wide margin limits how many points can be labelled in every way. Using the margin that was found is a heuristic, and proves nothing.",
    terms({ bounds: { margin_vc: bound, margin_dimension: squared }, count }) {
      if (squared === null) return "A point lies on the boundary, so there is no margin to use.";
      const meaning = `R²A² = ${formatNumber(squared)}, where R is the points’ radius about 0, and 1/A is the nearest one’s distance from the boundary`;
      return bound
        ? vcTerms(bound, count, `Here h = ${formatCount(bound.level)}, from ${meaning}.`)
        : `It needs more points than ${meaning}.`;
    },
  },
  support: {
    name: "Leave-one-out bound",
    title: "Bound from the support vectors",
    claim:
      "Leave out one point, fit again, and test on it. Only a support vector can then be wrong. This limits the leave-one-out error; the test error may exceed it.",
    terms: ({ bounds: { support_share: share }, count }) => [
      {
        name: "Share of support vectors",
        value: share,
        meaning: `${formatCount(Math.round(share * count))} of the m = ${formatCount(count)} points.`,
      },
    ],
  },
};

/** @type {(kind: Kind, sample: Sample) => number | null} */
export function totalOf(kind, sample) {
  const terms = kind.terms(sample);
  return typeof terms === "string" ? null : terms.reduce((sum, { value }) => sum + value, 0);
}
