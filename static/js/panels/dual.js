/** The dual: the optimum as forces and as hulls, the problem written out, and α set by hand. */

import { sceneFields } from "../api/fields.js";
import { follow, missingClass, postTo } from "../api/panel-requests.js";
import { config } from "../config.js";
import { resetFor } from "../data/new-points.js";
import { buttonById, byId, element, find, setText, show } from "../dom.js";
import { newPoint } from "../scene/scene.js";
import { enclosing } from "../scene/view.js";
import { shownModel } from "../shown-model.js";
import { chartChoice } from "../ui/chart-choice.js";
import { copyFrom } from "../ui/clipboard.js";
import { formulationOf } from "../ui/panels.js";
import { CandidateOverlay } from "./candidate.js";
import { drawForces, ForcesView } from "./dual/forces.js";
import { describeHulls, drawHulls } from "./dual/hulls.js";
import { ManualAlphas, manualAlphasOf, membersOf } from "./dual/manual-alphas.js";
import { missingPlane, offerPlane } from "./plane-offer.js";

/** @type {[Pair, ClassIndex][]} chosen so that its solution is in small fractions */
// biome-ignore format: one class a line
const SMALL_EXAMPLE = [
  [[-1, 1], -1], [[-1, -1], -1], [[-2, 0], -1],
  [[1, 0], 1], [[2, 1], 1],
];
/** By formulation. The squared hinge puts no limit on α, so it reduces no hulls. */
const CHARTS = {
  hinge: ["forces", "hulls", "written", "own"],
  nu: ["forces", "hulls"],
  squared_hinge: ["forces"],
};
const NO_DIRECTION =
  "Here w = 0, since the reduced hulls overlap, so nothing has a direction. Raise C, or use a richer space.";

/** @param {State} state */
const isSmall = ({ scene }) => membersOf(scene).length <= config.mostWritten;

/** @param {Api<"WrittenReply">} written */
function writeOut({ sections, exact, tex }) {
  byId("dual-sections").replaceChildren(
    ...sections.flatMap(({ title, lines }) => [
      element("h3", {}, title),
      ...lines.map(([words, maths]) =>
        element("p", {}, `${words} `, element("span", { class: "maths" }, maths)),
      ),
    ]),
  );
  setText(
    byId("dual-exact"),
    exact ? "Every number is exact." : "Decimals are rounded. Snap to the grid for fractions.",
  );
  find("#dual-tex", HTMLTextAreaElement).value = tex;
}

/** @param {Store} store */
export function mount(store) {
  const chart = chartChoice(store, "dual", (name, { scene }) => CHARTS[formulationOf(scene)].includes(name));
  const [forces, own, candidate] = [
    new ForcesView(),
    new ManualAlphas(store),
    new CandidateOverlay(store, "dual"),
  ];
  const layers = () => shownModel(store.state).layers;
  const isPicture = (/** @type {State} */ state) => ["forces", "hulls"].includes(chart(state) ?? "");
  const isTooLarge = (/** @type {State} */ state) => !isPicture(state) && !isSmall(state);

  follow(store, {
    panel: "dual",
    isLive: true,
    pauseMs: 30,
    inputs: (state) => [state.scene.points, state.scene.model, chart(state), state.panelSettings.own_alphas],
    obstacle(state) {
      const lack = isPicture(state) && missingPlane(state, "This picture");
      if (lack) return lack;
      if (isTooLarge(state)) return `This needs a scene of at most ${config.mostWritten} points.`;
      if (chart(state) === "hulls" && !state.scene.model.bias)
        return "The hulls need a bias. Turn it on under Margin.";
      return missingClass(state);
    },
    ask: postTo("dual", (state) => ({
      ...sceneFields(state.scene),
      ...(isSmall(state) && formulationOf(state.scene) === "hinge" && { alphas: manualAlphasOf(state) }),
    })),
    present(/** @type {Api<"DualReply">} */ reply, asked) {
      const [view, { hulls }] = [chart(asked), reply];
      if (reply.status === "no_margin" && view === "forces") return `${reply.message} “Hulls” shows them.`;
      if (reply.status !== "optimal" && !hulls) return reply.message;
      // A lesson may show the sliders in its card, so update them whichever chart is shown.
      const attempt =
        reply.status === "optimal" && reply.attempt ? own.present(reply, reply.attempt, asked) : null;
      candidate.show(view === "own" ? attempt : null);
      if (view === "written" && reply.written) writeOut(reply.written);
      if (view === "forces") {
        if (reply.status !== "optimal" || !reply.forces) return NO_DIRECTION;
        forces.present(reply.forces, reply.alphas, asked.scene);
        store.overlay("dual", {
          draw: (painter, axes) => layers().support && drawForces(painter, axes),
          isAboutFit: true,
        });
      }
      if (view === "hulls") {
        if (!hulls) return NO_DIRECTION;
        describeHulls(hulls, asked.scene);
        store.overlay("dual", {
          draw: (painter, axes) => drawHulls(hulls, painter, axes, layers()),
          isAboutFit: true,
        });
      }
    },
    clear: () => store.state.overlays.dual && candidate.show(null),
    findings: ({ attempt, objective }) => ({
      dual_share: attempt && objective ? attempt.dual / objective : 0,
    }),
  });

  buttonById("dual-copy").addEventListener("click", async () => {
    const field = find("#dual-tex", HTMLTextAreaElement);
    show(field, true);
    store.notify(await copyFrom(field));
  });
  offerPlane(store, "dual", isPicture);
  buttonById("dual-small").addEventListener("click", () =>
    store.edit({
      ...resetFor(store.state.scene, 2),
      points: SMALL_EXAMPLE.map(([at, classIndex]) => newPoint(at, classIndex)),
      view: enclosing(SMALL_EXAMPLE.map(([at]) => at)),
    }),
  );
  store.watch(
    (state) => (state.panel === "dual" ? [isTooLarge(state), state.canEdit] : [null]),
    (state) => show(byId("dual-small"), isTooLarge(state) && state.canEdit),
  );
}
