/** Draws DOM elements into a figure as they are laid out: boxes, text, SVG charts and canvases. */

import { channelsOf } from "./recorder.js";

/** @import {Recorder} from "./recorder.js" */

const [WORDS, LETTERS] = [/[^ \n]+[ \n]*/g, /./gsu];

/** @type {(recorder: Recorder, root: Element) => void} in the window's coordinates, without the root's own box */
export function drawChildren(recorder, root) {
  for (const node of root.childNodes) {
    if (node instanceof Text) drawWords(recorder, node, getComputedStyle(root));
    else if (node instanceof Element) drawElement(recorder, node);
  }
}

/** @type {(recorder: Recorder, node: Element) => void} */
function drawElement(recorder, node) {
  const [style, box] = [getComputedStyle(node), node.getBoundingClientRect()];
  if (style.display === "none" || style.visibility === "hidden" || style.clipPath === "inset(50%)") return;
  recorder.save();
  recorder.globalAlpha *= Number(style.opacity);
  if (node instanceof SVGGraphicsElement) drawGraphic(recorder, node, style);
  else {
    drawBox(recorder, box, style);
    for (const part of ["::before", "::after"]) drawMarker(recorder, box, getComputedStyle(node, part));
    if (node instanceof HTMLCanvasElement)
      recorder.drawImage(node, 0, 0, node.width, node.height, box.x, box.y, box.width, box.height);
    if (style.overflowX === "hidden" || style.overflowX === "clip") clipTo(recorder, box);
    drawChildren(recorder, node);
  }
  recorder.restore();
}

/** @type {(recorder: Recorder, box: DOMRect) => void} */
function clipTo(recorder, { x, y, width, height }) {
  recorder.beginPath();
  recorder.rect(x, y - 1, width, height + 2);
  recorder.clip();
}

/** @type {(recorder: Recorder, box: DOMRect, style: CSSStyleDeclaration) => void} */
function drawBox(recorder, { x, y, width, height }, style) {
  if (!width || !height) return;
  recorder.beginPath();
  if (style.borderRadius === "50%") recorder.arc(x + width / 2, y + height / 2, width / 2);
  else recorder.rect(x, y, width, height);
  recorder.fillStyle = style.backgroundColor;
  recorder.fill();
  const sides = [style.borderTopWidth, style.borderLeftWidth].map(Number.parseFloat);
  if (!sides.every(Boolean)) return;
  const dash = style.borderTopStyle === "dashed" ? [3, 2] : [];
  Object.assign(recorder, { strokeStyle: style.borderTopColor, lineWidth: sides[0], dash });
  recorder.stroke();
}

/** @type {(recorder: Recorder, box: DOMRect, style: CSSStyleDeclaration) => void} a pseudo-element, such as the tick at 1 on a bar */
function drawMarker(recorder, box, style) {
  if (style.content !== '""' || style.position !== "absolute") return;
  const [left, top, width, height] = [style.left, style.top, style.width, style.height].map(
    Number.parseFloat,
  );
  drawBox(recorder, new DOMRect(box.x + left, box.y + top, width, height), style);
}

/** @param {CSSStyleDeclaration} style */
const fontOf = (style) => `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;

/** @type {(recorder: Recorder, node: Text, style: CSSStyleDeclaration) => void} line by line */
function drawWords(recorder, node, style) {
  /** @type {{text: string, box: DOMRect}[]} */
  const lines = [];
  const range = document.createRange();
  /** @type {(pattern: RegExp, text: string, start: number) => void} */
  const gather = (pattern, text, start) => {
    for (const { 0: piece, index } of text.matchAll(pattern)) {
      range.setStart(node, start + index);
      range.setEnd(node, start + index + piece.length);
      const [[box, next], last] = [range.getClientRects(), lines.at(-1)];
      // A line may end inside a word, as after a hyphen.
      if (next?.width && pattern === WORDS) gather(LETTERS, piece, index);
      else if (!box?.height) continue;
      else if (last && Math.abs(last.box.y - box.y) < 2) last.text += piece;
      else lines.push({ text: piece, box });
    }
  };
  // A reader's font may be narrower, so the word under a superscript is drawn by its right end.
  const base = node.nextSibling?.nodeName.match(/^SU[BP]$/) ? /[^ \n]*$/.exec(node.data)?.[0] : "";
  const end = node.length - (base?.length ?? 0);
  gather(WORDS, node.data.slice(0, end), 0);
  Object.assign(recorder, {
    font: fontOf(style),
    fillStyle: style.color,
    textAlign: "left",
    textBaseline: "middle",
  });
  for (const { text, box } of lines) recorder.fillText(text.trim(), box.x, box.y + box.height / 2);
  if (!base) return;
  range.setStart(node, end);
  range.setEnd(node, node.length);
  const { right, y, height } = [...range.getClientRects()].at(-1) ?? new DOMRect();
  recorder.textAlign = "right";
  if (height) recorder.fillText(base, right, y + height / 2);
}

/** @type {(recorder: Recorder, node: SVGGraphicsElement, style: CSSStyleDeclaration) => void} */
function drawGraphic(recorder, node, style) {
  const number = (/** @type {string} */ name) => Number(node.getAttribute(name));
  const inOwnUnits = (/** @type {SVGGraphicsElement} */ owner, /** @type {() => void} */ draw) => {
    const { matrix } = recorder;
    recorder.apply(DOMMatrix.fromMatrix(owner.getScreenCTM() ?? undefined));
    draw();
    recorder.matrix = matrix;
  };
  if (node instanceof SVGSVGElement || node instanceof SVGGElement) {
    const outer = node.ownerSVGElement;
    if (outer && node instanceof SVGSVGElement)
      inOwnUnits(outer, () => clipTo(recorder, new DOMRect(...["x", "y", "width", "height"].map(number))));
    else if (!outer && style.overflowX !== "visible") clipTo(recorder, node.getBoundingClientRect());
    for (const child of node.children) drawElement(recorder, child);
    return;
  }
  inOwnUnits(node, () => {
    const paintOf = (/** @type {string} */ colour, /** @type {string} */ share) => {
      const paint = channelsOf(colour === "none" ? "transparent" : colour);
      return `rgba(${paint.colour}, ${paint.opacity * Number(share)})`;
    };
    Object.assign(recorder, {
      fillStyle: paintOf(style.fill, style.fillOpacity),
      strokeStyle: paintOf(style.stroke, style.strokeOpacity),
      lineWidth: Number.parseFloat(style.strokeWidth),
      lineCap: style.strokeLinecap,
      dash: (style.strokeDasharray.match(/[\d.]+/g) ?? []).map(Number),
      font: fontOf(style),
      textAlign: style.textAnchor.replace("middle", "center"),
      textBaseline: style.dominantBaseline.replace("central", "middle"),
    });
    if (node instanceof SVGTextElement) {
      // TeX cannot outline text, so a filled box keeps curves from running through the label.
      if (style.stroke !== "none") {
        const [{ x, y, width, height }, { fillStyle }] = [node.getBBox(), recorder];
        recorder.fillStyle = style.stroke;
        recorder.fillRect(x, y + 0.15 * height, width, 0.75 * height);
        recorder.fillStyle = fillStyle;
      }
      return recorder.fillText(node.textContent ?? "", number("x"), number("y"));
    }
    recorder.beginPath();
    if (node instanceof SVGCircleElement) recorder.arc(number("cx"), number("cy"), number("r"));
    else if (node instanceof SVGRectElement)
      recorder.rect(number("x"), number("y"), number("width"), number("height"));
    else tracePath(recorder, node.getAttribute("d") ?? "");
    recorder.fill(style.fillRule);
    if (recorder.lineCap === "square") drawSquareDots(recorder, node.getAttribute("d") ?? "");
    else if (recorder.lineWidth) recorder.stroke();
  });
}

/** @type {(path: string) => [string, Pair][]} each step as M, L or Z, and where it ends. Charts and keys have no curves. */
function stepsOf(path) {
  /** @type {[string, Pair][]} */
  const steps = [];
  /** @type {Pair[]} */
  let [at, start] = [
    [0, 0],
    [0, 0],
  ];
  for (const [, letter, rest] of path.matchAll(/([mlhvz])([^mlhvz]*)/gi)) {
    const [step, numbers] = [
      letter.toUpperCase(),
      (rest.match(/-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/g) ?? []).map(Number),
    ];
    const axes = step === "H" ? [0] : step === "V" ? [1] : [0, 1];
    for (let index = 0; index < numbers.length; index += axes.length) {
      at = [...at];
      for (const [offset, axis] of axes.entries())
        at[axis] = numbers[index + offset] + (letter === step ? 0 : at[axis]);
      const isMove = step === "M" && index === 0;
      if (isMove) start = at;
      steps.push([isMove ? "M" : "L", at]);
    }
    if (step !== "Z") continue;
    at = start;
    steps.push(["Z", at]);
  }
  return steps;
}

/** @type {(recorder: Recorder, path: string) => void} */
function tracePath(recorder, path) {
  let last = "";
  for (const [step, [x, y]] of stepsOf(path)) {
    if (step === "Z") recorder.closePath();
    else if (step === "M") recorder.moveTo(x, y);
    // A dot is a line with round caps, which some readers draw only if it has a length.
    else recorder.lineTo(String([x, y]) === last ? x + 0.05 : x, y);
    last = String([x, y]);
  }
}

/** @type {(recorder: Recorder, path: string) => void} charts draw these as square line caps */
function drawSquareDots(recorder, path) {
  const side = recorder.lineWidth;
  recorder.beginPath();
  for (const [step, [x, y]] of stepsOf(path))
    if (step === "M") recorder.rect(x - side / 2, y - side / 2, side, side);
  recorder.fillStyle = recorder.strokeStyle;
  recorder.fill();
}
