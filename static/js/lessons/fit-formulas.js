/** Fits typeset formulas into their column. Browsers never break a line of MathML, so this does. */

import { element } from "../dom.js";

const MATHML = "http://www.w3.org/1998/Math/MathML";
/** A displayed formula that this much shrinking would fit stays on its line. */
const SLIGHT_SHRINK = 0.88;
/** A piece that cannot be broken shrinks this far, and then scrolls. */
const LEAST_SIZE = 0.5;
/** For rounding, and for italic letters that lean out of their box. */
const SPARE_PX = 4;

/** @type {(node: Element, signs: string) => boolean} */
const isSign = (node, signs) => node.localName === "mo" && [...signs].includes(node.textContent ?? "");

/** @type {((node: Element, depth: number) => boolean)[]} where a line may end, best first. `depth` counts open brackets. */
const BREAKS = [
  (node) => node.localName === "mspace" && Number.parseFloat(node.getAttribute("width") ?? "") >= 1,
  (node, depth) => !depth && isSign(node, "=<>≤≥≠≈≔←→⇒⇔⟹⟺"),
  (node, depth) => !depth && isSign(node, "+−±,;"),
  (node) => isSign(node, "=<>≤≥+−±,;⋅·×") || node.localName === "mtext",
  () => true,
];

/** @type {WeakMap<Element, Node[]>} each changed formula as it was typeset */
const originals = new WeakMap();

/** @type {(node: Element) => number} */
const widthOf = (node) => node.getBoundingClientRect().width;

/** @type {(node: Element) => Element} */
const copyOf = (node) => /** @type {Element} */ (node.cloneNode(true));

/** @type {(nodes: Element[]) => Element[]} the parts of a lone row, or the words of a lone text */
function unwrapped(nodes) {
  const [node] = nodes;
  if (nodes.length !== 1) return nodes;
  if (node.localName === "mtext")
    return (node.textContent ?? "")
      .split(/(?<=\s)/)
      .map((word) => Object.assign(copyOf(node), { textContent: word }));
  // A matrix keeps its brackets.
  if (!node.matches("mrow:not(:has(> mo + mtable))")) return nodes;
  const [parts, look] = [[...node.children], node.getAttribute("data-look")];
  if (look)
    for (const part of parts) part.setAttribute("data-look", look + (part.getAttribute("data-look") ?? ""));
  return unwrapped(parts);
}

/** @type {(nodes: Element[], mayEnd: (typeof BREAKS)[number]) => Element[][]} */
function split(nodes, mayEnd) {
  /** @type {Element[][]} */
  const runs = [[]];
  let depth = 0;
  for (const node of nodes) {
    const base = node.matches("msub, msup, msubsup") ? node.children[0] : node;
    depth = Math.max(depth + Number(isSign(base, "([{⟨")) - Number(isSign(base, ")]}⟩")), 0);
    runs[runs.length - 1].push(node);
    if (mayEnd(node, depth)) runs.push([]);
  }
  return runs.filter((run) => run.length);
}

/** @type {(node: HTMLElement, width: number, room: number) => void} */
function shrink(node, width, room) {
  if (width > room) node.style.fontSize = `${Math.max(room / width, LEAST_SIZE)}em`;
}

/** @type {(line: Element, nodes: Element[], room: number, level?: number) => void} appends pieces that each fit */
function flow(line, nodes, room, level = 0) {
  const math = document.createElementNS(MATHML, "math");
  math.append(...nodes);
  const piece = element("span", { class: "piece" }, math);
  line.append(piece);
  // The content security policy forbids style attributes, so a copy has lost its own.
  for (const styled of math.querySelectorAll("[data-look]"))
    if (styled instanceof MathMLElement) styled.style.cssText = styled.dataset.look ?? "";
  const parts = widthOf(piece) > room ? unwrapped(nodes) : [];
  if (parts.length < 2) return shrink(piece, widthOf(piece), room);
  piece.remove();
  for (const run of split(parts, BREAKS[level]))
    flow(line, run, room, run.length === 1 ? 0 : Math.min(level + 1, BREAKS.length - 1));
}

/** @type {(nodes: Element[]) => Element[][]} the lines of an environment such as `align`, each with its number last */
function rowsOf(nodes) {
  const [first, ...rest] = unwrapped(nodes);
  if (!first?.matches('mtable[displaystyle="true"]')) return [nodes];
  const rows = [...first.children].flatMap((row) =>
    rowsOf(
      [...row.children].flatMap((cell) =>
        cell.matches(".number-cell") ? [gap(), ...cell.children] : [...cell.children],
      ),
    ),
  );
  rows.at(-1)?.push(...rest);
  return rows;
}

function gap() {
  const space = document.createElementNS(MATHML, "mspace");
  space.setAttribute("width", "1em");
  return space;
}

/** @param {Element} math its numbers stand in cells half the column wide, which a wide formula runs into */
function setNumbersBeside(math) {
  for (const part of math.querySelectorAll(':is(mtable, mtd)[data-look^="width"]')) {
    if (!(part instanceof MathMLElement)) continue;
    part.style.width = "";
    if (part.localName !== "mtd") continue;
    part.classList.toggle("number-cell", Boolean(part.textContent));
    part.style.padding = part.textContent ? "0 0 0 1em" : "0";
  }
}

/** @type {(formula: HTMLElement, column: number) => void} `column` is the width that it may take */
function fit(formula, column) {
  const original = originals.get(formula);
  if (original) formula.replaceChildren(...original);
  originals.delete(formula);
  formula.classList.remove("is-broken");
  formula.style.fontSize = "";
  const math = formula.querySelector("math");
  if (!math) return;
  setNumbersBeside(math);
  const [isBlock, room] = [formula.matches(".block"), column - SPARE_PX];
  if (!isBlock) math.style.width = "max-content";
  const width = widthOf(isBlock ? math : formula);
  if (width <= room) return;
  if (isBlock && room / width >= SLIGHT_SHRINK) return shrink(formula, width, room);

  originals.set(formula, [...formula.childNodes]);
  const punctuation = math.nextSibling?.textContent ?? "";
  const copies = [...math.children].map(copyOf);
  formula.replaceChildren();
  formula.classList.add("is-broken");
  for (const nodes of rowsOf(copies)) {
    const line = element("span", isBlock ? { class: "row" } : {});
    formula.append(line);
    flow(line, nodes, room - SPARE_PX * punctuation.length);
  }
  [...formula.querySelectorAll(".piece")].at(-1)?.append(punctuation);
}

/** @type {(root: Element) => HTMLElement[]} */
const formulasIn = (root) => [...root.querySelectorAll("span")].filter((each) => each.matches(".math"));

/** @param {HTMLTableElement} table if it is too wide, its columns share the room equally */
function fitTable(table) {
  const overflows = () => table.scrollWidth > table.clientWidth;
  if (!overflows()) return;
  const { cells } = table.rows[0];
  const padding = 2 * Number.parseFloat(getComputedStyle(cells[0]).paddingLeft);
  for (const formula of formulasIn(table)) fit(formula, table.clientWidth / cells.length - padding);
  if (overflows()) shrink(table, table.scrollWidth + SPARE_PX, table.clientWidth);
}

/** @param {HTMLElement} root call again whenever its width or its text changes */
export function fitFormulas(root) {
  if (!widthOf(root)) return;
  const tables = root.querySelectorAll("table");
  for (const table of tables) table.style.fontSize = "";
  for (const formula of formulasIn(root))
    fit(formula, Math.min(widthOf(formula.closest("p, li") ?? root), widthOf(root)));
  for (const table of tables) fitTable(table);
}
