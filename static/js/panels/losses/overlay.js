/** Other fits' boundaries over the SVM's, and a halo on each point that carries weight. */

import { Candidate } from "../../api/candidate.js";
import { drawLabel } from "../../plot/annotations.js";
import { positionsAlong } from "../../plot/other-boundaries.js";
import { hasTarget } from "../../scene/tasks.js";
import { extent } from "../../scene/view.js";
import { STATUS_NAMES } from "../../text/words.js";
import { straightPicture } from "../straight-picture.js";

/** @import {LossFit} from "../losses.js" */

const DASHES = [
  [10, 4],
  [2, 3],
  [9, 3, 2, 3],
  [4, 4],
];
const MAX_HALOS = 400;
/** How far along each regression its label stands. They cross in the middle, and part towards the ends. */
const NEAR_THE_ENDS = [0.92, 0.7, 0.08, 0.3];

/**
 * @param {LossFit[]} fits the chosen one first
 * @param {Scene} scene
 * @param {string} name of the chosen one
 * @param {string} tracedIn the name of the projection that their contours belong to
 * @returns {Overlay}
 */
export function fitsOverlay(fits, scene, name, tracedIn) {
  const [{ points }, [{ status, w, b, decision }]] = [scene, fits];
  const weights = fits[0].point_weights.map(Math.abs);
  const largest = extent(weights)[1];
  const byId = new Map(points.length > MAX_HALOS ? [] : points.map(({ id }, index) => [id, weights[index]]));
  return {
    // A regression's other fits are seen beside its tube, so the SVM stays the model that is shown.
    ...(!hasTarget(scene) && {
      svm: "faint",
      candidate: new Candidate({ name, standing: STATUS_NAMES[status], scene, w, b, decision, weights }),
    }),
    isUnproved: fits.some(({ status }) => status === "inexact"),
    draw(painter, axes) {
      const { viewport, marks, isInput, projection } = axes;
      const { colours, scale } = painter.style;
      // One path, since a fill for each halo would slow a drag.
      const halos = painter.context;
      halos.beginPath();
      for (const { point, at } of marks) {
        const weight = byId.get(point.id);
        if (!weight) continue;
        const radius = (7.5 + 9 * Math.sqrt(weight / largest)) * scale;
        halos.moveTo(at[0] + radius, at[1]);
        halos.arc(at[0], at[1], radius, 0, 2 * Math.PI);
      }
      painter.context.fillStyle = colours.halo;
      halos.fill();
      const drawn = fits.map((fit) => {
        const straight = hasTarget(scene) ? undefined : straightPicture({ ...fit, scene }, axes);
        const curves =
          straight === undefined && isInput && projection?.name === tracedIn ? fit.contours : null;
        return viewport.pathsToPixels((straight?.contours ?? curves)?.boundary ?? []);
      });
      drawn.forEach((paths, index) => {
        // A robust fit runs along the SVM's curve, which an outline would wipe out.
        if (!hasTarget(scene))
          painter.stroke(paths, { colour: colours.surface, width: index ? 3 : 5, opacity: 0.8 });
        painter.stroke(paths, {
          colour: colours.ink,
          width: index ? 1.4 : 2.4,
          dash: DASHES[index % DASHES.length],
        });
      });
      drawn.forEach((paths, index) => {
        drawLabel(
          painter,
          viewport,
          marks,
          fits[index].label,
          positionsAlong(
            paths,
            viewport,
            hasTarget(scene) ? NEAR_THE_ENDS[index] : 0.08 + ((index * 0.27) % 0.85),
          ),
        );
      });
    },
  };
}
