/** A figure's legend, with the words and icons of the page's. Hiding a layer hides its keys, and the others do not move. */

import { element, find } from "../dom.js";
import { showsStacks } from "../plot/coincident-points.js";
import { classesInLegend, legendKeys } from "../plot/legend-keys.js";
import { paintMark } from "../plot/marks.js";
import { linesOf } from "../text/wrap.js";
import { drawChildren } from "./dom-drawing.js";

/**
 * @import {Recorder} from "./recorder.js"
 * @typedef {{when?: string, text: string, layer: string, icon: Element | ClassIndex}} Key
 * @typedef {{keys: (Key & {lines: string[], at: Pair})[], scale: number, height: number}} Legend
 */

const [ICON, GAP, LINE_HEIGHT] = [22, 12, 14];
export const ROW_HEIGHT = 19;
/** Of the figure's height. A longer legend is set smaller. */
const MAX_SHARE = 0.25;
/** The layer that draws what each key explains. The keys not named here go with the boundary. */
const LAYERS = {
  points: ["tested", "stacks"],
  margins: ["margin"],
  support: ["inliers", "rings", "soft", "errors", "mistakes", "witness", "concave"],
  measures: ["slack", "hulls", "reduced"],
  regions: ["undefined"],
  panel: ["weights", "probability", "bayes"],
};
const OF_INPUT_SPACE = [
  "tested",
  "mistakes",
  "pinned",
  "bayes",
  "own",
  "undefined",
  "tied",
  "unclaimed",
  "contested",
];

/** @type {(state: State, hasPlot: boolean) => Key[]} */
export function keysFor(state, hasPlot) {
  const [{ scene }, legend] = [state, find(".legend", HTMLElement)];
  /** @type {Record<string, unknown>} */
  const applies = { ...legendKeys(state), stacks: showsStacks(state) };
  const names = [...legend.querySelectorAll(".of-class")].map(({ textContent }) => textContent ?? "");
  const classes = classesInLegend(scene).map((icon, index) => ({
    text: names[index] ?? "",
    layer: "points",
    icon,
  }));
  const others = [...legend.querySelectorAll("[data-when]")].flatMap((item) => {
    const [when, icon] = [item.getAttribute("data-when") ?? "", item.querySelector("svg")];
    const isOfTask = item.getAttribute("data-tasks")?.includes(scene.task) ?? true;
    if (!icon || !isOfTask || !applies[when] || (!hasPlot && OF_INPUT_SPACE.includes(when))) return [];
    const text = [...item.childNodes]
      .map((node) => (node === icon ? "" : node.textContent))
      .join("")
      .trim();
    const layer = Object.entries(LAYERS).find(([, keys]) => keys.includes(when))?.[0] ?? "boundary";
    return [{ when, text, layer, icon }];
  });
  // The keys that stay in a figure of the points alone come first, so that it has no gaps.
  const isPoints = (/** @type {Key} */ key) => Number(key.layer === "points");
  return [...classes, ...others.toSorted((a, b) => isPoints(b) - isPoints(a))];
}

/** @type {(painter: Painter, keys: Key[], size: {width: number, height: number}, largest?: number) => Legend} no key is ever cut */
export function layOutLegend(painter, keys, size, largest = 1) {
  for (let scale = largest; ; scale *= 0.93) {
    const width = size.width / scale;
    let [x, y, bottom] = [0, 0, 0];
    const placed = keys.map((key) => {
      const lines = linesOf(key.text, (line) => ICON + painter.widthOf(line) <= width - 2);
      const length = ICON + Math.max(...lines.map((line) => painter.widthOf(line)));
      if (x && x + length > width - 2) [x, y] = [0, bottom];
      const at = /** @type {Pair} */ ([x, y]);
      x += length + GAP;
      bottom = Math.max(bottom, y + ROW_HEIGHT + LINE_HEIGHT * (lines.length - 1));
      return { ...key, lines, at };
    });
    const height = Math.ceil(scale * bottom);
    if (height <= MAX_SHARE * size.height) return { keys: placed, scale, height };
  }
}

/** @type {(painter: Painter, recorder: Recorder, legend: Legend, top: number) => void} */
export function drawLegend(painter, recorder, { keys, scale }, top) {
  for (const { lines, layer, icon, at } of keys) {
    painter.layer = `legend ${layer}`;
    recorder.save();
    recorder.apply(
      new DOMMatrix()
        .translate(0, top)
        .scale(scale)
        .translate(at[0] + ICON / 2, at[1] + ROW_HEIGHT / 2),
    );
    recorder.save();
    if (icon instanceof Element) drawIcon(recorder, icon);
    else paintMark(painter.context, painter.style, icon, 5, false);
    recorder.restore();
    for (const [index, line] of lines.entries())
      painter.write(line, [ICON / 2, index * LINE_HEIGHT], {
        colour: painter.style.colours.ink,
        align: "left",
      });
    recorder.restore();
  }
}

/** @type {(recorder: Recorder, icon: Element) => void} at the origin. It draws a copy, since the page may be hiding its legend. */
function drawIcon(recorder, icon) {
  const copy = /** @type {Element} */ (icon.cloneNode(true));
  const holder = document.body.appendChild(element("div", { class: "legend figure-key" }, copy));
  const { x, y, width, height } = copy.getBoundingClientRect();
  recorder.apply(new DOMMatrix().scale((ICON - 4) / width).translate(-x - width / 2, -y - height / 2));
  drawChildren(recorder, holder);
  holder.remove();
}
