/** A problem's diagram. It shows the student's line, and lets them draw one and pick points. */

import { svg } from "../charts/svg.js";
import { buttonById, byId, find, setMarkup, setText, show } from "../dom.js";
import { parseNumber } from "../text/numbers.js";
import { entriesForLine, zeroLevel } from "./student-line.js";
import { entriesOf, isRemoved, toggled } from "./work.js";

/** @import {Attempt, Problem} from "./work.js" */

/** How near a pointer must be to a point or handle, in grid squares. */
const REACH = 0.6;
const LEVELS = /** @type {const} */ ([
  [-1, "margin negative"],
  [1, "margin positive"],
  [0, "boundary"],
]);

/** @type {(one: Pair, other: Pair) => number} */
const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

/**
 * Draws the diagram, and returns a function that shows an attempt on it.
 * @param {Problem} problem
 * @param {(change: (attempt: Attempt) => Record<string, string[]>) => void} edit
 * @param {AbortSignal} signal aborted when another problem is shown
 * @returns {(attempt: Attempt) => void}
 */
export function buildDiagram(problem, edit, signal) {
  const [diagram, { points, labels, feature_map }] = [byId("paper"), problem.problem];
  setMarkup(diagram, problem.diagram);
  const root = find("svg", SVGSVGElement, diagram);
  const edge = Number(root.dataset.edge);
  const picking = problem.parts.find(({ shape }) => shape === "points");
  const canDraw = !feature_map && problem.parts.some(({ name }) => name === "w");
  // A regression has no line to draw, and no points to pick.
  const present = (labels ?? []).flatMap((sign, index) =>
    isRemoved(problem, index) ? [] : { at: /** @type {Pair} */ (points[index]), sign, index },
  );
  /** @type {Pair[]} two positions on the drawn line; the last is the one being dragged */
  let ends = [];
  /** @type {Record<string, string[]> | null} the typed w and b that drawing replaced */
  let replaced = null;
  let [isDrawing, shown] = [false, /** @type {Attempt} */ ({ typed: {}, right: [] })];

  /** @param {Attempt} attempt */
  const paint = (attempt) => {
    shown = attempt;
    isDrawing &&= !attempt.isFinal;
    const canPick = picking && !attempt.isFinal;
    diagram.classList.toggle("is-drawing", isDrawing);
    diagram.classList.toggle("can-pick", Boolean(canPick));
    buttonById("draw").ariaPressed = String(isDrawing);
    show(byId("draw"), canDraw && !attempt.isFinal);
    show(byId("undraw"), replaced && !attempt.isFinal);
    const ofPicking = canPick ? "Click or tap a point to tick it." : "";
    setText(byId("paper-note"), isDrawing ? "Drag from one place to another, or tap two." : ofPicking);
    if (!root.isConnected) return;
    const picked = picking ? entriesOf(attempt, picking.name) : [];
    for (const [index, mark] of root.querySelectorAll(".point").entries())
      mark.classList.toggle("picked", picked.includes(String(index + 1)));
    const handles = (isDrawing ? ends : []).map(([cx, y]) =>
      svg("circle", { class: "handle", cx, cy: -y, r: 0.16 }),
    );
    find(".lines", SVGElement, root).replaceChildren(
      ...ownLines(attempt, edge, Boolean(feature_map)),
      ...handles,
    );
  };

  /** @type {(event: MouseEvent) => Pair} */
  const positionOf = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(root.getScreenCTM()?.inverse());
    return [x, -y];
  };
  /** @type {(event: MouseEvent) => Pair} to halves, since a boundary lies midway between integer points */
  const snapped = (event) =>
    /** @type {Pair} */ (
      positionOf(event).map((part) => Math.round(2 * Math.min(Math.max(part, -edge), edge)) / 2)
    );
  /** @param {Pair} position */
  const drawTo = (position) => {
    if (!distance(ends[0], position)) return paint(shown);
    ends = [ends[0], position];
    replaced ??= { w: entriesOf(shown, "w"), b: entriesOf(shown, "b") };
    edit(() => entriesForLine(ends, present));
  };

  /** @type {<K extends keyof HTMLElementEventMap>(id: string, type: K, react: (event: HTMLElementEventMap[K]) => void) => void} */
  const on = (id, type, react) => byId(id).addEventListener(type, react, { signal });
  on("paper", "pointerdown", (event) => {
    if (!isDrawing || !event.isPrimary) return;
    diagram.setPointerCapture(event.pointerId);
    if (ends.length !== 1) {
      const held = ends.findIndex((end) => distance(end, positionOf(event)) < REACH);
      ends = [held < 0 ? snapped(event) : ends[1 - held]];
    }
    drawTo(snapped(event));
  });
  on("paper", "pointermove", (event) => diagram.hasPointerCapture(event.pointerId) && drawTo(snapped(event)));
  on("paper", "click", (event) => {
    if (isDrawing || !picking || shown.isFinal) return;
    const away = (/** @type {{at: Pair}} */ { at }) => distance(at, positionOf(event));
    const [nearest] = present.filter((point) => away(point) < REACH).sort((a, b) => away(a) - away(b));
    if (nearest) edit((attempt) => ({ [picking.name]: toggled(attempt, picking.name, nearest.index + 1) }));
  });
  on("draw", "click", () => {
    [isDrawing, ends] = [!isDrawing, []];
    if (isDrawing) replaced = null;
    paint(shown);
  });
  on("undraw", "click", () => {
    const before = replaced ?? {};
    [ends, replaced] = [[], null];
    edit(() => before);
    byId("draw").focus();
  });
  return paint;
}

/** @type {(attempt: Attempt, edge: number, isSquared: boolean) => SVGElement[]} */
function ownLines(attempt, edge, isSquared) {
  const [w, [b]] = ["w", "b"].map((name) => entriesOf(attempt, name).map(parseNumber));
  if (!(w.some(Boolean) && [...w, b].every(Number.isFinite))) return [];
  return LEVELS.map(([level, cssClass]) => {
    const paths = zeroLevel(w, b - level, edge, isSquared).filter((path) => path.length);
    return svg("path", {
      class: cssClass,
      d: paths.map((path) => `M${path.map(([x, y]) => `${x} ${-y}`)}`).join(""),
    });
  });
}
