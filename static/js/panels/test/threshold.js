/** Deciding the class at another value of f than 0. All of it is read from one evaluation. */

import { formatNumber } from "../../text/numbers.js";
import { svmClassifier } from "../level-tracer.js";

/** @typedef {Api<"EvaluateOptimal" | "EvaluateInexact">} Evaluation */

/** An f this near to the threshold lies on it, as a free support vector's does on 1, and is not above it. */
const ON_IT = 1e-9;
const MAX_DIGITS = 15;

/** @type {(f: number, threshold: number) => boolean} */
const isAbove = (f, threshold) => f > threshold + ON_IT * Math.abs(threshold);

/** @type {(roc: Api<"RocReply">, threshold: number) => number} the index of its vertex */
export const vertexAt = ({ thresholds }, threshold) =>
  Math.max(
    thresholds.findLastIndex((f) => isAbove(f, threshold)),
    0,
  );

/** @type {(roc: Api<"RocReply">, vertex: number) => number} the shortest number that gives this vertex */
export function thresholdOf(roc, vertex) {
  const { thresholds } = roc;
  const middle = (thresholds[vertex] + (thresholds[vertex + 1] ?? thresholds[vertex] - 1)) / 2;
  const tries = [
    0,
    ...Array.from({ length: MAX_DIGITS }, (_, digits) => Number(middle.toPrecision(digits + 1))),
  ];
  return tries.find((threshold) => vertexAt(roc, threshold) === vertex) ?? middle;
}

/** @type {(score: Api<"Score">, called: (side: number, size: number) => number) => Api<"Score">} `called` counts a class's points that are called positive */
function recounted(score, called) {
  const sizes = score.confusion.map(([negative, positive]) => negative + positive);
  const confusion = sizes.map((size, side) => [size - called(side, size), called(side, size)]);
  /** @type {(part: number, whole: number) => number | null} */
  const share = (part, whole) => (whole ? part / whole : null);
  return {
    ...score,
    confusion,
    error: (confusion[0][1] + confusion[1][0]) / (sizes[0] + sizes[1]),
    precision: [0, 1].map((side) => share(confusion[side][side], confusion[0][side] + confusion[1][side])),
    recall: [0, 1].map((side) => share(confusion[side][side], sizes[side])),
  };
}

/** @type {(reply: Evaluation, threshold: number) => Evaluation} */
export function atThreshold(reply, threshold) {
  const { training, test, tested } = reply;
  if (!threshold || !training.roc || !tested.decision) return reply;
  const [{ fpr, tpr }, vertex] = [training.roc, vertexAt(training.roc, threshold)];
  const predicted = tested.decision.map((f) => (isAbove(f, threshold) ? 1 : -1));
  const called = tested.labels.filter((_, index) => predicted[index] > 0);
  return {
    ...reply,
    training: recounted(training, (side, size) => Math.round([fpr, tpr][side][vertex] * size)),
    test: {
      ...test,
      ...recounted(test, (side) => called.filter((label) => Number(label > 0) === side).length),
    },
    tested: { ...tested, predicted },
  };
}

/** @type {(result: Result | null, threshold: number) => import("../candidate.js").Drawn | null} the plot's SVM, cut there */
export function thresholdCandidate(result, threshold) {
  const classifier = threshold ? svmClassifier(result, -threshold) : null;
  return (
    classifier && {
      ...classifier,
      name: `Threshold ${formatNumber(threshold, 6)}`,
      standing: "the SVM, with b − t for its bias",
      // A candidate counts a point at 0 as wrong, whatever its class.
      decision: result?.fit?.decision.map((f) =>
        isAbove(f, threshold) ? f - threshold : Math.min(f - threshold, -Number.MIN_VALUE),
      ),
    }
  );
}
