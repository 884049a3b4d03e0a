/** The words for classes and points, the same wherever they appear. */

import { formatNumber, formatScore } from "./numbers.js";

/** @import {Role} from "../api/result.js" */

/** @type {Record<Role, string>} */
export const ROLE_NAMES = {
  outside: "outside the margin",
  on_margin: "on the margin",
  inside_margin: "inside the margin",
  misclassified: "misclassified",
};

/** @type {Record<string, string>} by the API's `test_method` */
export const TEST_METHODS = {
  fresh: "Test error is measured on 2,000 fresh points.",
  split: "Test error is that of a fit to 70% of the points, on the rest.",
  null: "A test error needs two points of each class.",
};

/** @param {Sign} sign */
export const className = (sign) => (sign > 0 ? "+1" : "−1");

/**
 * @param {Names} names
 * @param {Sign} sign
 */
export const classTitle = (names, sign) => (sign > 0 ? names.positive : names.negative) ?? className(sign);

/** @param {Facts} facts */
const describeFacts = ({ alpha, slack, signedMargin, isBounded }) =>
  [
    `weight α = ${isBounded ? "C = " : ""}${formatNumber(alpha)}`,
    `slack ξ = ${formatNumber(slack)}`,
    `y·f = ${formatScore(signedMargin)}`,
  ].join(", ");

/**
 * @param {State} state
 * @param {number | null} id
 */
export function describePoint({ scene, result }, id) {
  const index = id === null ? -1 : scene.points.findIndex((point) => point.id === id);
  if (index < 0) return null;
  const point = scene.points[index];
  const facts = result?.factsOf(point, index);
  const weight = result?.witness?.weights[result.indexOf(point, index)];
  const plainly = weight
    ? `weight in the witness: ${formatNumber(weight)}`
    : `class ${className(point.sign)}`;
  const here = scene.points.filter(({ at }) => at[0] === point.at[0] && at[1] === point.at[1]);
  const positives = here.filter(({ sign }) => sign > 0).length;
  const company = `. ${here.length} points here: ${positives} of +1, ${here.length - positives} of −1`;
  return {
    point,
    title: `Point ${index + 1}${facts ? `, ${ROLE_NAMES[facts.role]}` : ""}`,
    detail: (facts ? describeFacts(facts) : plainly) + (here.length > 1 ? company : ""),
  };
}
