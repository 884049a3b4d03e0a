/** Estimates Rademacher complexity by fitting random signs. */

import { sampleFields, spaceKey } from "../../api/fields.js";
import { follow, missingClass, postTo } from "../../api/panel-requests.js";
import { Chart } from "../../charts/chart.js";
import { buttonById, byId, setText } from "../../dom.js";
import { drawArrow, drawLabel, toward } from "../../plot/annotations.js";
import { unscaled } from "../../plot/geometry.js";
import { formatNumber } from "../../text/numbers.js";
import { CandidateOverlay } from "../candidate.js";

const MAX_DRAWS = 500;
/** Beyond this, the signs would hide the points. */
const MAX_SIGNED = 200;

/** @param {State} state */
const drawsOf = (state) => state.panelSettings.draws ?? 1;

/** @type {(reply: Api<"SignsDrawn">, scene: Scene) => Overlay["draw"]} */
const decoration =
  ({ signs, centre, w }, scene) =>
  (painter, { marks, viewport, solverScaling }) => {
    const { scale, colours } = painter.style;
    const byPoint = new Map(scene.points.map(({ id }, index) => [id, signs[index]]));
    for (const { at, point } of marks.length > MAX_SIGNED ? [] : marks) {
      const sign = byPoint.get(point.id);
      const font = `700 ${painter.style.font.replace(/^[\d.]+/, String(16 * scale))}`;
      if (sign)
        painter.text(sign > 0 ? "+" : "−", [at[0] + 12 * scale, at[1] - 10 * scale], {
          colour: colours.ink,
          font,
        });
    }
    if (!solverScaling || centre?.length !== 2 || !w?.some(Boolean)) return;
    const [origin, mean, best] = [[0, 0], centre, w].map((position) =>
      viewport.toPixels(unscaled(solverScaling, position)),
    );
    drawArrow(painter, origin, best, 1.2, colours.muted);
    drawArrow(painter, origin, mean, 3);
    drawLabel(
      painter,
      viewport,
      marks,
      "best w",
      [-22, -36, -50, -64].map((length) => toward(best, origin, length * scale)),
    );
    const [dx, dy] = toward(origin, best, scale).map((part, axis) => part - origin[axis]);
    /** @type {Pair[]} */
    const beside = [34, -34, 48, -48].map((length) => [mean[0] - length * dy, mean[1] + length * dx]);
    drawLabel(painter, viewport, marks, "Σσx/m", beside);
  };

/** @type {(store: Store, waiting: import("../capacity.js").Waiting) => void} */
export function mountRademacher(store, waiting) {
  const [chart, candidate] = [new Chart("signs-means"), new CandidateOverlay(store, "capacity")];
  follow(store, {
    panel: "capacity",
    id: "signs",
    isLive: true,
    inputs: (state) => [state.scene.points, spaceKey(state.scene.model), drawsOf(state)],
    obstacle: (state) => waiting("signs")(state) || missingClass(state),
    ask: postTo("random-signs", (state) => ({ ...sampleFields(state.scene), draws: drawsOf(state) })),
    present(/** @type {Api<"SignsReply">} */ reply, { scene }) {
      const { fits, means, bound, signs, w } = reply;
      if (!fits) return reply.message;
      const [count, fit, mean] = [fits.length, fits[fits.length - 1], means[fits.length - 1]];
      chart.start({
        x: { range: [0, Math.max(count + 1, 10)], title: "draw" },
        y: { range: [0, 1.1 * Math.max(bound, ...fits) || 1], title: "fit to the signs" },
        summary: `After ${count} draws, the mean fit is ${formatNumber(mean)}, and its bound is ${formatNumber(bound)}.`,
      });
      chart.paths(
        fits.map((value, index) => Array(2).fill([index + 1, value])),
        "specks",
      );
      chart.horizontalLine(bound, "dashed");
      chart.curve(
        means.map((value, index) => [index + 1, value]),
        "bold",
      );
      chart.marker([count, fit], "hollow");
      for (const [name, value] of Object.entries({ fit, mean, bound }))
        setText(byId(`signs-${name}`), formatNumber(value));
      candidate.show({
        name: "The best fit",
        standing: "to the random signs",
        isAlone: true,
        scene,
        w,
        scaling: reply.scaling,
        terms: signs,
        b: 0,
        decorate: decoration(reply, scene),
      });
    },
    clear: () => store.state.overlays.capacity && candidate.show(null),
    findings: ({ fits }) => ({ draws: fits?.length }),
  });
  for (const [name, more] of Object.entries({ one: 1, many: 50 }))
    buttonById(`signs-${name}`).addEventListener("click", () => {
      if (drawsOf(store.state) === MAX_DRAWS)
        store.notify(`${MAX_DRAWS} draws are the most. Start again, or move a point.`);
      store.editPanel({ draws: Math.min(drawsOf(store.state) + more, MAX_DRAWS) });
    });
  buttonById("signs-reset").addEventListener("click", () => store.editPanel({ draws: null }));
}
