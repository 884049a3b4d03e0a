/** A companion that lists features, each with a slider: the selected point's, or those that the slice holds still. */

import { suggestedPair } from "../api/projector.js";
import { keepTwoFeatures } from "../data/keep-two-features.js";
import { buttonById, byId, find, inputById, menuById, setOptions, setText, show } from "../dom.js";
import { bringIntoView, movePoint } from "../scene/edits.js";
import { holdOthersAt, slicedOn } from "../scene/projection-edits.js";
import { COORDINATE_RANGE, featureName } from "../scene/scene.js";
import { rangesOf, slicePair, throughOf } from "../scene/slice.js";
import { featureCountOf, widthOf } from "../scene/tasks.js";
import { methodInView } from "../shown-projection.js";
import { textPaceMs } from "../store.js";
import { formatCount } from "../text/numbers.js";
import { FeatureSlider } from "./feature-slider.js";

/** So many sliders exist, however many features there are. */
const PAGE = 32;

/** @type {(store: Store, of: "point" | "slice") => void} */
export function openFeatureList(store, of) {
  store.set({ featureList: of, sheet: "view", enlarged: null });
  byId("dock").scrollTop = 0;
}

/** @type {typeof openFeatureList} */
export const toggleFeatureList = (store, of) =>
  store.state.featureList === of ? store.set({ featureList: null }) : openFeatureList(store, of);

/** @param {State} state */
const selectedPoint = ({ scene, selected }) => scene.points.find(({ id }) => id === selected);

/** @param {State} state */
const isListable = (state) =>
  widthOf(state.scene) > 2 &&
  (state.featureList === "slice" ? methodInView(state) === "slice" : state.selected !== null);

/** @type {(state: State, search: string) => number[]} */
function listedFeatures({ scene, featureList }, search) {
  const [onAxes, text] = [featureList === "slice" ? slicePair(scene) : null, search.trim().toLowerCase()];
  return [...Array(widthOf(scene)).keys()].filter(
    (index) =>
      !onAxes?.includes(index) &&
      (featureName(scene, index).toLowerCase().includes(text) ||
        text.replace(/^x/, "") === String(index + 1)),
  );
}

/** @param {Store} store */
export function mountFeatureList(store) {
  const list = store.slice("feature-list", { search: "", page: 0 });
  const search = inputById("feature-search");
  search.addEventListener("input", () => list.set({ search: search.value, page: 0 }));
  const [previous, next] = ["features-previous", "features-next"].map(buttonById);
  previous.addEventListener("click", () => list.set({ page: list.value.page - 1 }));
  next.addEventListener("click", () => list.set({ page: list.value.page + 1 }));
  mountSliceChoices(store);

  // A field commits on losing focus, which can be after a click has chosen another point.
  /** @type {number | "slice" | undefined} */
  let owner;
  /** @type {(feature: number, value: number, step?: unknown) => void} */
  const change = (feature, value, step) => {
    const { scene } = store.state;
    if (feature >= widthOf(scene)) return;
    if (owner === "slice") return holdOthersAt(store, throughOf(scene).with(feature, value), step);
    const point = scene.points.find(({ id }) => id === owner);
    if (!point) return;
    const at = point.at.with(feature, value);
    movePoint(store, point.id, at, step);
    bringIntoView(store, at);
  };
  /** @type {FeatureSlider[]} */
  const sliders = [];

  store.watch(
    (state) => [state.featureList && isListable(state)],
    (state) => state.featureList && !isListable(state) && store.set({ featureList: null }),
  );
  store.watch(
    (state) => [state.featureList, state.scene.names],
    () => {
      search.value = "";
      list.set({ search: "", page: 0 });
    },
  );
  store.render(
    (state) => [state.featureList, state.scene, state.selected, list.value],
    (state) => {
      const { scene, featureList } = state;
      const point = featureList === "point" ? selectedPoint(state) : undefined;
      const values = featureList === "slice" ? throughOf(scene) : point?.at;
      if (!values) return;
      owner = point?.id ?? "slice";
      const title = point ? `Features of point ${scene.points.indexOf(point) + 1}` : "Hold the others at";
      setText(byId("feature-list-title"), title);
      for (const id of ["slice-choices", "slice-anchors"]) show(byId(id), !point);

      const features = listedFeatures(state, list.value.search);
      const lastPage = Math.max(Math.ceil(features.length / PAGE) - 1, 0);
      const page = Math.min(Math.max(list.value.page, 0), lastPage);
      if (page !== list.value.page) list.set({ page });
      const [shown, ranges] = [features.slice(page * PAGE, (page + 1) * PAGE), rangesOf(scene.points)];
      while (sliders.length < shown.length)
        sliders.push(new FeatureSlider(byId("feature-values"), COORDINATE_RANGE, change));
      for (const [index, slider] of sliders.entries()) {
        const feature = shown[index];
        show(slider.node, feature !== undefined);
        if (feature === undefined) continue;
        slider.set(
          { owner, feature, name: featureName(scene, feature), range: ranges[feature] },
          values[feature],
        );
      }
      show(search, values.length > PAGE / 2);
      show(byId("no-feature"), !features.length);
      show(byId("feature-pager"), lastPage > 0);
      const [first, last] = [page * PAGE + 1, page * PAGE + shown.length].map(formatCount);
      setText(byId("features-range"), `${first}–${last} of ${formatCount(features.length)}`);
      previous.ariaDisabled = String(page === 0);
      next.ariaDisabled = String(page === lastPage);
    },
    textPaceMs,
  );
}

/** @param {Store} store */
function mountSliceChoices(store) {
  const menus = ["slice-across", "slice-up"].map(menuById);
  for (const [axis, menu] of menus.entries())
    menu.addEventListener("change", () => {
      const [{ scene }, feature] = [store.state, Number(menu.value)];
      const pair = slicePair(scene);
      // Choosing the other axis's feature swaps the two.
      const other = pair[1 - axis] === feature ? pair[axis] : pair[1 - axis];
      store.edit(slicedOn(scene, axis ? [other, feature] : [feature, other]));
    });
  byId("slice-suggest").addEventListener("click", async () => {
    const { points } = store.state.scene;
    const pair = await suggestedPair(store.state.scene);
    const { scene } = store.state;
    if (!Array.isArray(pair)) return store.notify(pair.message);
    if (scene.points !== points) return;
    if (String(pair) === String(slicePair(scene))) store.notify("That is what the plot already shows.");
    else store.edit(slicedOn(scene, pair));
  });
  byId("slice-keep").addEventListener("click", () => keepTwoFeatures(store));
  const [medians, through] = ["slice-medians", "slice-through"].map(buttonById);
  medians.addEventListener("click", () => store.state.scene.projection?.through && holdOthersAt(store, null));
  through.addEventListener("click", () => {
    const point = selectedPoint(store.state);
    if (point) holdOthersAt(store, point.at);
    else store.notify("Select a point in the plot first.");
  });

  store.render(
    ({ featureList, scene, selected }) => [
      featureList,
      scene.names,
      widthOf(scene),
      scene.projection,
      selected,
    ],
    (state) => {
      const { scene, featureList, canEdit } = state;
      if (featureList !== "slice") return;
      const options = Array.from(
        { length: featureCountOf(scene) },
        (_, index) => /** @type {[string, string]} */ ([String(index), featureName(scene, index)]),
      );
      for (const [axis, menu] of menus.entries()) setOptions(menu, options, String(slicePair(scene)[axis]));
      const point = selectedPoint(state);
      setText(through, point ? `Point ${scene.points.indexOf(point) + 1}` : "A selected point");
      through.ariaPressed = String(point !== undefined && point.at === scene.projection?.through);
      medians.ariaPressed = String(!scene.projection?.through);
      show(find("#slice-keep", HTMLElement), canEdit);
    },
  );
}
