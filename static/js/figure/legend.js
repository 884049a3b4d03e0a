/** A figure's legend. Hiding a layer hides its entry, and the other entries do not move. */

import { BOUNDARY_LINE, MARGIN_LINE } from "../plot/contours.js";
import { paintMark, paintSupportStatus } from "../plot/marks.js";
import { drawDotted } from "../plot/other-boundaries.js";
import { visibleUnderOverlay } from "../plot/plane-drawing.js";
import { classesOf } from "../scene/classes.js";
import { legendName } from "../text/words.js";

/** @typedef {{text: string, layer: string, draw: (painter: Painter) => void, width: number}} Key `draw` draws its icon at the origin */

const [ICON, GAP, MAX_NAME_LENGTH] = [24, 14, 28];
export const ROW_HEIGHT = 20;
/** @type {Pair[][]} */
const SAMPLE = [
  [
    [-10, 0],
    [10, 0],
  ],
];

/** @type {(painter: Painter, state: State, width: number) => Key[][]} in rows */
export function keysFor(painter, state, width) {
  const { scene, result, pinnedAnswer, hiddenLayers } = state;
  const { showsFit, showsRings } = visibleUnderOverlay(state);
  const { colours } = painter.style;
  /** @type {(stroke: import("../plot/painter.js").Stroke) => Key["draw"]} */
  const line = (stroke) => (target) => target.stroke(SAMPLE, stroke);
  /** @type {(supportStatus: import("../api/result.js").SupportStatus) => Key["draw"]} */
  const ring = (supportStatus) => (target) =>
    paintSupportStatus(target.context, target.style, 3.6, supportStatus);
  const has = (/** @type {string} */ supportStatus) =>
    (supportStatus === "witness" ? showsFit : showsRings) &&
    scene.points.some((point, at) => result?.supportStatusOf(point, at) === supportStatus);
  const classIndices = classesOf(scene);
  /** @type {[unknown, string, string, Key["draw"]][]} */
  const others = [
    [showsFit && result?.totals, "boundary", "boundary", line({ colour: colours.ink, ...BOUNDARY_LINE })],
    [showsFit && result?.fit, "margin", "margins", line({ colour: colours.ink, ...MARGIN_LINE })],
    [pinnedAnswer, "pinned model", "boundary", (target) => drawDotted(target, SAMPLE)],
    [has("free"), "support vector", "support", ring("free")],
    [has("bounded") || has("wrong"), "α at its limit", "support", ring("bounded")],
    [has("witness"), "points that rule it out", "support", ring("witness")],
  ];
  const keys = [
    ...(classIndices.length > 2 ? classIndices : classIndices.toReversed()).map((classIndex) => ({
      text: [...legendName(scene, classIndex)].slice(0, MAX_NAME_LENGTH).join(""),
      layer: "points",
      draw: (/** @type {Painter} */ target) => paintMark(target.context, target.style, classIndex, 5, false),
    })),
    ...others
      .filter(([applies, , layer]) => applies && !hiddenLayers.some((name) => name === layer))
      .map(([, text, layer, draw]) => ({ text, layer, draw })),
  ];
  /** @type {Key[][]} */
  const rows = [[]];
  painter.context.font = painter.style.font;
  for (const key of keys) {
    const [row, keyWidth] = [rows[rows.length - 1], ICON + painter.context.measureText(key.text).width + GAP];
    if (row.length && row.reduce((sum, each) => sum + each.width, keyWidth) > width + GAP) rows.push([]);
    rows[rows.length - 1].push({ ...key, width: keyWidth });
  }
  return rows;
}

/** @type {(painter: Painter, rows: Key[][], top: number) => void} */
export function drawLegend(painter, rows, top) {
  for (const [index, row] of rows.entries()) {
    painter.context.save();
    painter.context.translate(ICON / 2, top + (index + 0.6) * ROW_HEIGHT);
    for (const { text, layer, draw, width } of row) {
      painter.layer = `legend ${layer}`;
      painter.context.save();
      draw(painter);
      painter.context.restore();
      painter.text(text, [ICON / 2 + 1, 0], { colour: painter.style.colours.ink, align: "left" });
      painter.context.translate(width, 0);
    }
    painter.context.restore();
  }
}
