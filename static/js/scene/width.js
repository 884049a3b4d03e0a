/** The number of features. It stands apart from scene.js, so that the store needs no page to load. */

/** @type {(scene: Pick<Scene, "points"> & Partial<Scene>) => number} */
export const widthOf = ({ points, test, names }) =>
  points[0]?.at.length ?? test?.points[0]?.length ?? names?.features?.length ?? 2;
