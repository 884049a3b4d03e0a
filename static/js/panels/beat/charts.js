/** The points projected on the line's normal, and the best margin at each angle. */

import { Chart } from "../../charts/chart.js";
import { sidesOf } from "../../scene/classes.js";
import { extent } from "../../scene/view.js";
import { formatNumber } from "../../text/numbers.js";
import { sideName } from "../../text/words.js";

/** @import {Reply} from "../beat.js" */

export class BeatCharts {
  #projection = new Chart("beat-projection");
  #angles = new Chart("beat-angles");

  /** @param {Store} store */
  constructor(store) {
    this.#angles.scrub((angle, step) => store.editPanel({ angle: Math.round(angle) }, step));
  }

  /**
   * @param {Reply} reply
   * @param {Scene} scene
   * @param {boolean} isWithheld whether the best margin's value is kept from the user
   */
  draw({ line, svm, angles, widest_margins: margins }, scene, isWithheld) {
    const sides = sidesOf(scene);
    const reach =
      1.08 * Math.max(...extent(line.distances.filter((_, index) => sides[index])).map(Math.abs)) || 1;
    const strip = this.#projection.start({
      x: { range: [-reach, reach], title: "distance from your line" },
      y: { range: [-1, 1], ticks: [-0.36, 0.36], format: (at) => sideName(at), title: "class" },
      summary: `The points projected on your direction. The least signed distance is ${formatNumber(line.margin)}.`,
    });
    if (line.margin > 0)
      strip.boxes(
        [
          [
            [-line.margin, line.margin],
            [-1, 1],
          ],
        ],
        "shade",
      );
    strip.verticalLine(0, "bold");
    strip.points(
      scene.points.map((point, index) => (sides[index] ? point : null)),
      (index) => [line.distances[index], 0.36 * sides[index]],
    );

    strip.label("the least", [line.distances[line.nearest], 0.36 * sides[line.nearest]], [-1, -16]);

    const [lowest, peak] = extent(margins);
    const floor = peak > 0 ? Math.max(lowest, -2.2 * peak) : lowest;
    const chart = this.#angles.start({
      x: {
        range: [0, 360],
        ticks: [0, 90, 180, 270, 360],
        format: (angle) => `${angle}°`,
        title: "direction of w, your line’s arrow",
      },
      y: {
        range: [floor, Math.max(peak, 0) - 0.16 * (floor - Math.max(peak, 0)) || 1],
        title: "widest margin",
        ...(isWithheld && { ticks: [0] }),
      },
      summary: `The best margin at each angle.${isWithheld ? "" : ` It peaks at ${formatNumber(peak)}.`}`,
    });
    chart.paths(
      [
        angles
          .map((angle, index) => [angle, Math.max(margins[index], 0)])
          .concat([
            [360, 0],
            [0, 0],
          ]),
      ],
      "filled shade",
    );
    chart.curve(
      angles.map((angle, index) => [angle, margins[index]]),
      "solid",
    );
    chart.verticalLine(line.angle, "dotted");
    if (svm && !isWithheld) {
      chart.marker([svm.angle, svm.margin], "hollow");
      chart.label("SVM", [svm.angle, svm.margin], [8, -7]);
    }
    chart.marker([line.angle, line.margin]);
    chart.label("you", [line.angle, line.margin], [8, 8]);
  }
}
