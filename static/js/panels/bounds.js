/** Generalization: the margins, the bounds that follow from them, and the test error that they bound. */

import { generatorOf, sceneFields, testSourceFields } from "../api/fields.js";
import { follow, missingClass, postTo } from "../api/panel-requests.js";
import { config } from "../config.js";
import { drawRecipe } from "../data/generated.js";
import { buttonById, byId, element, menuById, setOptions, setText, show } from "../dom.js";
import { sidesOf } from "../scene/classes.js";
import { chartChoice, chartSetting, setChart } from "../ui/chart-choice.js";
import { settingSlider } from "../ui/panel-controls.js";
import { renderPanel } from "../ui/panels.js";
import { showSymbols } from "../ui/symbols.js";
import { drawBars } from "./bounds/bars.js";
import { BoundCharts } from "./bounds/charts.js";
import { KINDS, totalOf } from "./bounds/kinds.js";

/** One reply covers all of the slider's values, so moving it needs no request. */
const THETAS = Array.from({ length: 40 }, (_, index) => (index + 1) / 20);

/** @param {State} state */
const offGrid = ({ panelSettings: { theta } }) => (THETAS.includes(theta) ? null : theta);

/** @param {State} state */
const variantOf = (state) =>
  Object.hasOwn(KINDS, chartSetting(state).variant) ? chartSetting(state).variant : "";

/** @param {State} state */
const request = (state) => ({
  ...sceneFields(state.scene),
  thetas: [...THETAS, ...(offGrid(state) ? [offGrid(state)] : [])],
  ...testSourceFields(state.scene),
});

/** @param {Store} store */
export function mount(store) {
  const charts = new BoundCharts((theta, step) =>
    store.editPanel({ theta: Math.min(Math.max(Math.round(20 * theta), 1), 40) / 20 }, step),
  );
  settingSlider(store, "theta", { min: THETAS[0], max: 2 });
  /** @param {Api<"BoundSet">} bounds */
  const atTheta = (bounds) => bounds.by_theta.find(({ theta }) => theta === store.state.panelSettings.theta);

  const draw = () => {
    const [{ reply }, stages] = [measured.value, curve.value.reply?.stages];
    const kind = KINDS[variantOf(store.state)];
    const chosen = reply && atTheta(reply.bounds);
    if (reply && chosen) {
      const sides = sidesOf(store.state.scene);
      const fitted = reply.signed_margins.filter((_, index) => sides[index] !== 0);
      charts.drawMargins(fitted, chosen);
      charts.drawRamp(fitted, chosen, reply.bounds.training_error);
      drawBars(reply, kind, { bounds: reply.bounds, atTheta: chosen, count: fitted.length });
    }
    /** @param {Api<"StageReply">} stage */
    const boundAt = ({ bounds, size }) => {
      const own = atTheta(bounds);
      return own ? totalOf(kind, { bounds, atTheta: own, count: size }) : null;
    };
    if (stages)
      charts.drawCurve(
        stages,
        kind.name.replace(/^[A-Z][a-z]/, (start) => start.toLowerCase()),
        boundAt,
        store.state.scene.points.length,
      );
  };
  const measured = follow(store, {
    panel: "bounds",
    inputs: (state) => [state.scene.points, state.scene.model, state.scene.test, offGrid(state)],
    ask: postTo("bounds", request),
    present(/** @type {Api<"BoundsReply">} */ reply) {
      if (!reply.bounds) return reply.message;
      byId("bounds-caveats").replaceChildren(
        ...reply.caveats.map((text) => element("p", { class: "caveat" }, text)),
      );
    },
    findings: (/** @type {Api<"BoundsOptimal">} */ { bounds }) => ({
      margin_bound: atTheta(bounds)?.l2.value,
    }),
  });
  const chart = chartChoice(store, "bounds");
  const curve = follow(store, {
    panel: "bounds",
    id: "curve",
    obstacle: (state) => (chart(state) === "growth" ? missingClass(state) : "Measuring…"),
    // A generator's learning curve does not depend on the size of the sample on the plot.
    inputs: (state) => {
      const [{ points, model, test }, recipe] = [state.scene, generatorOf(state.scene)];
      return [recipe ? JSON.stringify({ ...recipe, size: 0 }) : points, model, test, offGrid(state)];
    },
    ask: postTo("learning-curve", request),
    present(/** @type {Api<"CurveReply">} */ answer, { scene }) {
      const isFresh = generatorOf(scene) !== null;
      const problem = answer.status === "optimal" ? "" : answer.message;
      if (answer.stages.length < 2)
        return problem || "To see how a bound changes with more points, choose a generated data set.";
      const method = isFresh
        ? "Ever larger samples from the same generator."
        : "Growing parts of your points. A generated data set can go on to thousands.";
      setText(byId("curve-note"), `${method} ${problem}`);
    },
  });
  renderPanel(
    store,
    "bounds",
    (state) => [state.panelSettings.theta, variantOf(state), measured.value, curve.value],
    draw,
  );

  const menu = menuById("bounds-kind");
  menu.addEventListener("change", () => setChart(store, { name: chart(store.state), variant: menu.value }));
  store.watch(
    (state) => [chart(state), variantOf(state)],
    (state) => {
      const [variant, hasChoice] = [variantOf(state), ["bars", "growth"].includes(chart(state) ?? "")];
      setOptions(
        menu,
        Object.entries(KINDS).map(([value, { title }]) => [value, title]),
        variant,
      );
      show(byId("bounds-kind-control"), hasChoice);
      show(byId("setting-theta-control"), !hasChoice || KINDS[variant].usesTheta);
      show(byId("bounds-symbols"), KINDS[variant].usesTheta);
      showSymbols(byId("bounds-symbols"), { "R‖w‖": !variant });
    },
  );

  for (const [id, factor] of Object.entries({ "bounds-more": 4, "bounds-fewer": 1 / 4 })) {
    buttonById(id).addEventListener("click", () => {
      const { recipe } = store.state.scene;
      if (recipe)
        drawRecipe(store, {
          ...recipe,
          size: Math.min(Math.max(Math.round(recipe.size * factor), 4), config.maxPoints),
        });
    });
  }
  store.watch(
    (state) => [state.scene.recipe],
    (state) => show(byId("bounds-draw"), state.scene.recipe),
  );
}
