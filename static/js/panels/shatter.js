/** Shattering: every labelling of a few points, each with its separator or the proof that it has none. */

import { spaceFields, spaceKey } from "../api/fields.js";
import { follow, postTo } from "../api/panel-requests.js";
import { resetFor } from "../data/new-points.js";
import { byId, element, setText, show } from "../dom.js";
import { inPlane } from "../plot/geometry.js";
import { DEFAULT_VIEW, newPoint, typedFields, widthOf } from "../scene/scene.js";
import { enclosing, visibleWindow } from "../scene/view.js";
import { formatNumber } from "../text/numbers.js";
import { sideName } from "../text/words.js";
import { shownParts } from "../ui/layout-rules.js";
import { settingSlider } from "../ui/panel-controls.js";
import { drawHalos } from "./candidate.js";
import { tile } from "./shatter/tile.js";

const MAX_POINTS = 8;
/** With more points, solving every labelling is too slow to follow a drag. */
const LIVE_POINTS = 6;

/** @type {Record<string, Pair[]>} */
// biome-ignore format: one shape a line
const SHAPES = {
  Triangle: [[-1.2, -0.8], [1.3, -0.6], [0.2, 1.4]],
  "In a row": [[-1.4, -0.2], [0.1, 0.3], [1.6, 0.8]],
  Four: [[-1.3, -0.9], [1.1, -1.2], [1.5, 1], [-0.8, 1.3]],
  Six: [[-1.6, 0.1], [-0.7, -1.4], [1, -1.2], [1.7, 0.4], [0.4, 1.6], [-0.1, 0.2]],
};

/**
 * All the points, or an evenly spaced sample from a larger scene.
 * @param {State} state
 */
function chosenPoints({ scene: { points }, panelSettings: { shatter_points: count } }) {
  if (points.length <= MAX_POINTS) return points;
  return Array.from({ length: count }, (_, index) => points[Math.floor((index * points.length) / count)]);
}

/** @type {(state: State) => Pair[]} in a tile. Wider points go in a ring, which shows only their labels. */
function positionsOf(state) {
  return chosenPoints(state).map(({ at }, index, { length }) => {
    const angle = (2 * Math.PI * index) / length;
    return at.length > 2 ? [Math.sin(angle), Math.cos(angle)] : inPlane(at);
  });
}

/** @param {State} state */
function viewOf(state) {
  const width = widthOf(state.scene);
  if (width > 2) return null;
  return { ...windowOf(state), ...(width === 1 && { plane: { origin: [0], axes: [[1], [0]] } }) };
}

/** @param {State} state */
function windowOf(state) {
  const view = enclosing(positionsOf(state), { mayStretch: state.scene.view.stretch });
  const { x1, x2 } = visibleWindow(view, { width: 1, height: 1 });
  /** @type {(ends: Pair) => Pair} */
  const widened = ([low, high]) => [low - 0.12 * (high - low), high + 0.12 * (high - low)];
  return { x1: widened(x1), x2: widened(x2) };
}

/** @type {(reply: Api<"ShatterReply">, count: number, model: Model) => string} */
function verdict({ status, message, shattered, vc_dimension: most }, count, model) {
  const { features, kernel_formula: formula } = typedFields(model);
  if (status !== "proved") return message;
  const these = count === 1 ? "this point" : `these ${count} points`;
  const limit =
    most === null
      ? `Its VC dimension is ${formula ? "not known to be finite" : "infinite"}.`
      : `Its VC dimension is ${features ? "at most " : ""}${formatNumber(most, 6)}${count > most ? `, so no ${count} would do` : ""}.`;
  return `This space ${shattered ? "shatters" : "does not shatter"} ${these}. ${limit}`;
}

/** @param {Api<"WithMargin">} found */
const marginVerdict = ({ radius, ratio, most_points: most }) =>
  `They lie within R = ${formatNumber(radius)}, so (R/ρ)² = ${formatNumber(ratio)}. With this margin, no more than ${formatNumber(most, 6)} such ${most === 1 ? "point" : "points"} can be shattered, in any dimension.`;

/** @param {Store} store */
export function mount(store) {
  settingSlider(store, "shatter_points", { min: 1, max: MAX_POINTS, isWhole: true });
  settingSlider(store, "least_margin", { min: 1e-30, max: 1e30, allowsZero: true }, 0);
  byId("shatter-shapes").append(
    ...Object.entries(SHAPES).map(([title, positions]) => {
      const button = element("button", { type: "button", class: "button" }, title);
      const points = () => positions.map((at, index) => newPoint(at, index % 2 ? -1 : 1));
      button.addEventListener("click", () =>
        store.edit({ ...resetFor(store.state.scene, 2), points: points(), view: DEFAULT_VIEW }),
      );
      return button;
    }),
  );

  /** @type {(chosen: Point[], labels: ClassIndex[]) => void} */
  const relabel = (chosen, labels) => {
    const classIndices = new Map(chosen.map(({ id }, index) => [id, labels[index]]));
    store.edit({
      points: store.state.scene.points.map((point) => ({
        ...point,
        classIndex: classIndices.get(point.id) ?? point.classIndex,
      })),
    });
  };
  follow(store, {
    panel: "shatter",
    isLive: true,
    inputs: (state) => {
      const chosen = chosenPoints(state);
      const isResting = !state.isDragging || chosen.length <= LIVE_POINTS;
      return [
        isResting && chosen.map(({ id, at }) => [id, at]).join(),
        spaceKey(state.scene.model),
        state.panelSettings.least_margin,
      ];
    },
    obstacle: ({ scene }) => !scene.points.length && "Add a few points, or choose a shape.",
    ask: postTo("shatter", (state) => ({
      points: chosenPoints(state).map((point) => point.at),
      ...spaceFields(state.scene.model),
      view: viewOf(state),
      least_margin: state.panelSettings.least_margin || null,
    })),
    present(/** @type {Api<"ShatterReply">} */ reply, asked) {
      const [chosen, window, isWide] = [chosenPoints(asked), windowOf(asked), widthOf(asked.scene) > 2];
      show(byId("shatter-wide"), isWide);
      byId("shatter-tiles").classList.toggle("has-no-regions", isWide);
      setText(byId("shatter-count"), `${reply.separable} of ${reply.labellings.length}`);
      const wide = reply.status === "proved" && reply.with_margin;
      for (const id of ["shatter-with-margin", "shatter-thin"]) show(byId(id), wide);
      if (wide) setText(byId("shatter-reaching"), `${wide.count} of ${reply.labellings.length}`);
      setText(
        byId("shatter-verdict"),
        wide ? marginVerdict(wide) : verdict(reply, chosen.length, asked.scene.model),
      );
      const tiles = reply.labellings.map((labelling) => {
        const outcome = { true: "separable", false: "none separates", null: "undecided?" }[
          `${labelling.separable}`
        ];
        const isThin = Boolean(labelling.separable) && labelling.reaches === false;
        const title = `${labelling.labels.map(sideName).join(", ")}: ${outcome}${isThin ? ", but with too thin a margin" : ""}`;
        const button = element(
          "button",
          { type: "button", title, "aria-label": title, "data-separable": `${labelling.separable}` },
          tile(isWide ? { ...labelling, witness: null } : labelling, positionsOf(asked), window),
        );
        button.classList.toggle("is-thin", isThin);
        button.addEventListener("click", () => relabel(chosen, labelling.labels));
        return button;
      });
      byId("shatter-tiles").dataset.points = String(chosen.length);
      byId("shatter-tiles").replaceChildren(...tiles);
    },
    findings: ({ separable }) => ({ separable }),
  });

  store.watch(
    (state) =>
      state.panel === "shatter" ? [state.panelSettings, state.scene.points, shownParts(state).view] : [null],
    (state) => {
      const isPart = state.panel === "shatter" && state.scene.points.length > MAX_POINTS;
      show(byId("setting-shatter_points-control"), isPart);
      const ids = new Set(chosenPoints(state).map(({ id }) => id));
      /** @type {Overlay["draw"]} */
      const draw = (painter, { marks }) => drawHalos(painter, marks, ids);
      // The halos say which points the tiles are of, so they go out of sight with the tiles.
      store.overlay("shatter", isPart && shownParts(state).view ? { draw } : null);
    },
  );
}
