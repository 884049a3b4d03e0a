/** A file's columns as features: how to name many in a query, and whether their scales differ. */

import { PARAMETER_RANGE } from "../scene/scene.js";

/** Proxies refuse request lines over about 8 KB. */
const MAX_QUERY_CHARACTERS = 6000;
/** The ratio of spans from which the larger features drown the others. */
const MAX_SPAN_RATIO = 4;
/** The spans that the usual ε, C and γ suit. */
const USUAL_SPANS = { min: 1, max: 10 };

/** @type {(name: string) => string} as a cell of CSV. A column named "all" must not mean all of them. */
const asCell = (name) => (/[",]|^all$/.test(name) ? `"${name.replaceAll('"', '""')}"` : name);

/** @type {(names: string[]) => string} */
const listed = (names) => names.map(asCell).join(",");

/**
 * The query for these columns. Neighbours are named as a range, so that thousands still fit in a URL.
 * @type {(chosen: Api<"ColumnOption">[], columns: Api<"ColumnOption">[]) => string}
 */
export function columnsQuery(chosen, columns) {
  const isChosen = new Set(chosen);
  /** @type {string[][]} */
  const runs = [];
  columns.forEach((column, index) => {
    if (!isChosen.has(column)) return;
    const continues =
      isChosen.has(columns[index - 1]) && !`${columns[index - 1].name}${column.name}`.includes(":");
    if (continues) runs[runs.length - 1].push(column.name);
    else runs.push([column.name]);
  });
  return listed(runs.flatMap((run) => (run.length > 2 ? `${run[0]}:${run.at(-1)}` : run)));
}

/**
 * Asks a test file for the training set's features. Where they are too many to name, `inOrder` picks them.
 * @type {(names: string[] | undefined) => Api<"ImportQuery">}
 */
export function queryForNames(names) {
  if (!names) return { columns: "all" };
  if (encodeURIComponent(listed(names)).length <= MAX_QUERY_CHARACTERS) return { columns: listed(names) };
  const isCounting = names.every((name, index) => name === String(Number(names[0]) + index));
  return { columns: isCounting ? `${names[0]}:${names.at(-1)}` : "all" };
}

/**
 * A test file's rows, with its features in the training set's order; or the first that it lacks.
 * @type {(reply: Api<"ImportReply">, names: string[]) => Row[] | string}
 */
export function inOrder({ points, features }, names) {
  const [exact, alike] = [features, features.map((name) => name.toLowerCase())].map(
    (each) => new Map(each.map((name, index) => [name, index])),
  );
  const indices = names.map((name) => exact.get(name) ?? alike.get(name.toLowerCase()) ?? -1);
  if (indices.includes(-1)) return names[indices.indexOf(-1)];
  return points.map((row) => indices.map((index) => row[index]));
}

/**
 * The widest column and a narrow one, if their scales differ. A few narrow ones, such as an image's corners, do no harm.
 * @type {(columns: Api<"ColumnOption">[]) => [Api<"ColumnOption">, Api<"ColumnOption">] | null}
 */
export function unequalScales(columns) {
  const varying = columns.filter(({ span }) => span > 0).sort((one, other) => one.span - other.span);
  const [widest, narrow] = [varying.at(-1), varying[Math.floor((varying.length - 1) / 4)]];
  return widest && widest.span > MAX_SPAN_RATIO * narrow.span ? [widest, narrow] : null;
}

/** @param {Api<"ColumnOption">} column */
export const hasUnusualScale = ({ span }) => span > 0 && (span < USUAL_SPANS.min || span > USUAL_SPANS.max);

/** @type {(rows: Row[], standardize: boolean) => number} 1 / (d · variance), as `gamma: "scale"`, to one digit */
export function suitedGamma(rows, standardize) {
  const values = rows.flat();
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const variance = values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length;
  const gamma = 1 / (rows[0].length * (standardize ? 1 : variance || 1));
  return Number(Math.min(Math.max(gamma, PARAMETER_RANGE.min), PARAMETER_RANGE.max).toPrecision(1));
}
