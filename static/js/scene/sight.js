/**
 * Keeping points in sight. A plot widens the view to its own shape, and so shows more than the view promises.
 * A point out there would be lost on a plot of another shape, so the view grows to hold it.
 */

import { enclosing, middle, span, visibleWindow } from "./view.js";

/** @import {Size} from "./view.js" */

/** From the middle to the outermost point is multiplied by this, which leaves room for its mark. */
const ROOM = 1.08;

/** @type {(area: Rectangle, at: Pair) => boolean} */
function holds({ x1, x2 }, [across, up]) {
  // A point dragged against the edge is rounded to the nearest pixel, perhaps outwards.
  const [dx, dy] = [span(x1) / 300, span(x2) / 300];
  return across >= x1[0] - dx && across <= x1[1] + dx && up >= x2[0] - dy && up <= x2[1] + dy;
}

/**
 * The view grows about its middle, and no further than `limit`, so the picture can stay as it is.
 * @type {(view: View, places: Pair[], limit?: Rectangle) => View}
 */
function grown(view, places, limit) {
  const [x1, x2] = /** @type {const} */ (["x1", "x2"]).map((name, axis) => {
    const centre = middle(view[name]);
    const reach = places.reduce((most, at) => Math.max(most, Math.abs(at[axis] - centre)), 0);
    const half = Math.min(ROOM * reach, limit ? span(limit[name]) / 2 : Infinity);
    return half > 1.001 * (span(view[name]) / 2)
      ? /** @type {Pair} */ ([centre - half, centre + half])
      : view[name];
  });
  return x1 === view.x1 && x2 === view.x2 ? view : { ...view, x1, x2 };
}

/** @type {(scene: Scene, area: Rectangle) => Pair[]} */
const placesIn = ({ points }, area) => points.map(({ at }) => at).filter((at) => holds(area, at));

/** @type {(scene: Scene, view: View) => Scene} */
const withView = (scene, view) => (view === scene.view ? scene : { ...scene, view });

/** @type {(scene: Scene, size: Size | null) => Scene} the same picture on this plot */
export function holdingWhatIsSeen(scene, size) {
  if (!size) return scene;
  const window = visibleWindow(scene.view, size);
  return withView(scene, grown(scene.view, placesIn(scene, window), window));
}

/** @type {(state: Pick<State, "scene" | "plotSize">) => Scene} for another screen, with no mark cut by an edge */
export function asSeen({ scene, plotSize }) {
  const seen = holdingWhatIsSeen(scene, plotSize);
  // A view that was zoomed past some of the points is the author's own crop, and stays as it is.
  return showsAll(seen) ? withView(seen, grown(seen.view, placesIn(seen, seen.view))) : seen;
}

/** @type {(scene: Scene) => boolean} */
export const showsAll = ({ points, view }) => points.every(({ at }) => holds(view, at));

/** @type {(scene: Scene) => Scene} as it is, unless its view leaves out a point */
export const withAllInSight = (scene) =>
  showsAll(scene)
    ? scene
    : withView(
        scene,
        enclosing(
          scene.points.map(({ at }) => at),
          { mayStretch: scene.view.stretch },
        ),
      );
