/** A fit's coefficient on each of many features, and how the fit does on new points. */

import { Chart } from "../../charts/chart.js";
import { byId, setText } from "../../dom.js";
import { featureName } from "../../scene/scene.js";
import { extent } from "../../scene/view.js";
import { formatNumber, formatPercent } from "../../text/numbers.js";

export class FeatureChart {
  #chart = new Chart("losses-features");

  /** @type {(fit: import("../losses.js").LossFit, scene: Scene) => void} */
  draw({ w, generalization }, scene) {
    if (!w) return;
    const [least, most] = extent([0, ...w]);
    const largest = w.indexOf(most >= -least ? most : least);
    const summary = w[largest]
      ? `The largest entry of w is on ${featureName(scene, largest)}.`
      : "Every entry of w is 0.";
    const room = 0.08 * (most - least) || 1;
    const chart = this.#chart.start({
      x: {
        range: [0.5, w.length + 0.5],
        title: "feature",
        ...(w.length < 12 && { ticks: w.map((_, index) => index + 1) }),
      },
      y: { range: [least - room, most + room], title: "w" },
      summary,
    });
    chart.horizontalLine(0, "faint");
    chart.paths(
      w.flatMap((part, index) => (part ? [[0, part].map((end) => [index + 1, end])] : [])),
      w.length > 100 ? "solid" : "bold",
    );
    setText(byId("losses-features-note"), summary);
    const { test_error: error = null, l2 = null, l1 = null } = generalization ?? {};
    setText(byId("losses-test-error"), error === null ? "–" : formatPercent(error));
    for (const [name, bound] of Object.entries({ l2, l1 }))
      setText(byId(`losses-${name}`), bound === null ? "–" : formatNumber(bound));
  }
}
