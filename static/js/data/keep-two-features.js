/** Cutting wide data down to a plane, for whatever needs two features. */

import { suggestedPair } from "../api/projector.js";
import { slicedOn } from "../scene/projection-edits.js";
import { featureName, newPoint, typedFields, widthOf, withSampleWeight } from "../scene/scene.js";
import { chosenPair, slicePosition } from "../scene/slice.js";
import { enclosing } from "../scene/view.js";
import { resetFor } from "./new-points.js";

/**
 * Drops every feature but the slice's two, which are the most telling unless the user chose others.
 * A single feature gains a second, of zeros.
 * @param {Store} store
 */
export async function keepTwoFeatures(store) {
  const { points } = store.state.scene;
  if (widthOf(store.state.scene) === 2) return;
  const pair = chosenPair(store.state.scene) ?? (await suggestedPair(store.state.scene));
  const { scene } = store.state;
  if (scene.points !== points) return;
  if (!Array.isArray(pair)) return store.notify(pair.message);
  const [positionOf, isLine] = [slicePosition({ ...scene, ...slicedOn(scene, pair) }), widthOf(scene) === 1];
  const { features, image, ...names } = scene.names;
  const [x1, x2] = pair.map((index) => featureName(scene, index));
  // Typed formulas may name the features that go.
  const { model, pinned } = scene;
  const kept = isLine || !Object.keys(typedFields(model)).length ? model : resetFor(scene, 2).model;
  store.edit({
    model: kept,
    pinned: pinned && !Object.keys(typedFields(pinned)).length ? pinned : null,
    points: points.map(({ at, classIndex, sampleWeight }) =>
      withSampleWeight(newPoint(positionOf(at), classIndex), sampleWeight),
    ),
    test: scene.test && { ...scene.test, points: scene.test.points.map(positionOf) },
    names: { ...names, x1, ...(!isLine && { x2 }) },
    view: points.length
      ? enclosing(
          points.map(({ at }) => positionOf(at)),
          { mayStretch: true },
        )
      : scene.view,
    on_line: isLine,
    projection: null,
    recipe: null,
  });
}
