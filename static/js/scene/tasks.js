/**
 * The three tasks, and what each makes of a scene's points. In regression, a point's target is the last coordinate
 * of `at`, so that dragging, fitting the view and slicing need no special case. Points without classes are all of class 1.
 */

/**
 * @typedef {"classify" | "regress" | "outliers"} Task
 * @typedef {Pick<Scene, "points"> & Partial<Scene>} Sample
 * @typedef {{points: Row[], labels?: ClassIndex[] | null, targets?: number[] | null}} Columns points as documents and requests hold them
 */

/** @type {Record<Task, {route: "solve" | "regress" | "one-class", views: import("../shown-projection.js").Method[]}>} the first view is the default for many features */
export const TASKS = {
  classify: { route: "solve", views: ["margin", "slice", "pca"] },
  regress: { route: "regress", views: ["predicted", "slice"] },
  outliers: { route: "one-class", views: ["pca", "slice"] },
};

/** @type {(scene: {task?: Task}) => Task} of a scene, or of its document */
export const taskOf = ({ task }) => task ?? "classify";

/** @param {{task?: Task}} scene */
export const hasClasses = (scene) => taskOf(scene) === "classify";

/** @param {{task?: Task}} scene */
export const hasTarget = (scene) => scene.task === "regress";

/** @type {(scene: Sample) => number} the length of a point's `at` */
export function widthOf(scene) {
  const { points, test, names } = scene;
  const named = names?.features && names.features.length + Number(hasTarget(scene));
  return points[0]?.at.length ?? test?.points[0]?.length ?? named ?? 2;
}

/** @type {(scene: Sample) => number} how many inputs the model has */
export const featureCountOf = (scene) => widthOf(scene) - Number(hasTarget(scene));

/** @type {(scene: {task?: Task}, at: Row) => Row} without the target */
export const featuresOf = (scene, at) => (hasTarget(scene) ? at.slice(0, -1) : at);

/** @type {(at: Row) => number} */
export const targetOf = (at) => at[at.length - 1];

/** @type {(one: Sample, other: Sample) => boolean} whether an answer about one can stand in for the other's */
export const isSameKind = (one, other) => taskOf(one) === taskOf(other) && widthOf(one) === widthOf(other);

/** @type {(scene: Sample) => boolean} whether there are points enough for a fit */
export function isSolvable(scene) {
  const { points } = scene;
  if (!hasClasses(scene)) return points.length > 1;
  return points.some(({ classIndex }) => classIndex !== points[0].classIndex);
}

/** @type {(scene: {task?: Task}, rows: Row[], labels: ClassIndex[]) => Columns} */
export function toColumns(scene, rows, labels) {
  if (hasTarget(scene)) return { points: rows.map((at) => at.slice(0, -1)), targets: rows.map(targetOf) };
  return hasClasses(scene) ? { points: rows, labels } : { points: rows };
}

/** @type {(columns: Columns) => {points: Row[], labels: ClassIndex[]}} the inverse of `toColumns` */
export const fromColumns = ({ points, labels, targets }) => ({
  points: targets?.length ? points.map((row, index) => [...row, targets[index]]) : points,
  labels: labels?.length ? labels : points.map(() => 1),
});

/** @type {(scene: Sample) => Columns} of its training points */
export const columnsOf = (scene) =>
  toColumns(
    scene,
    scene.points.map(({ at }) => at),
    scene.points.map(({ classIndex }) => classIndex),
  );

/** @type {(scene: Pick<Scene, "model"> & {task?: Task}) => boolean} whether ν is in use. A hard margin ignores it. */
export const usesNu = (scene) =>
  scene.model.nu !== undefined && (!hasClasses(scene) || scene.model.mode === "soft");

/** @param {Pick<Scene, "model"> & {task?: Task}} scene */
export const squaresSlack = (scene) =>
  hasClasses(scene) && scene.model.mode === "soft" && scene.model.loss === "squared_hinge";

/** @type {(scene: Scene) => boolean} one class with no kernel is a plane against the origin, which surprises people */
export const isAgainstOrigin = ({ task, model }) =>
  task === "outliers" && model.space === "linear" && model.shape !== "ball";
