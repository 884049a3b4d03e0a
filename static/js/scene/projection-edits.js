/** Choosing how the points are seen. Each choice can be undone. */

import { fitToAllPoints, viewOfAll } from "./auto-fit.js";
import { widthOf } from "./scene.js";

/** @type {(store: Store, method: import("../shown-projection.js").Method) => void} */
export function chooseProjection(store, method) {
  const { scene } = store.state;
  const isPlain = method === "slice" && widthOf(scene) <= 2;
  const projection = isPlain ? null : { ...scene.projection, method };
  // In another view, a point can be dragged beyond the slice's edge.
  const { view } = method === "slice" ? fitToAllPoints(scene) : scene;
  store.edit({ projection, view });
}

/** @type {(scene: Scene, features: Pair) => Pick<Scene, "projection" | "view">} the slice on those features, fitted to the points */
export function slicedOn(scene, features) {
  /** @type {Scene["projection"]} */
  const projection = { ...scene.projection, method: "slice", features };
  return { projection, view: viewOfAll({ ...scene, projection }) };
}

/** @type {(store: Store, through: Row | null, step?: unknown) => void} null holds the other features at their medians */
export function holdOthersAt(store, through, step) {
  const { features } = store.state.scene.projection ?? {};
  store.edit({ projection: { method: "slice", features, ...(through && { through }) } }, step);
}
