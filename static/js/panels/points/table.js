/** Every point with its coefficient, slack, score and role: sortable, and linked to the plots. */

import { buttonById, byId, element, find, setName, setText, show } from "../../dom.js";
import { supportedMachines } from "../../plot/point-text.js";
import { pairOf } from "../../scene/classes.js";
import { featureName, widthOf } from "../../scene/scene.js";
import { slicePair, slicePosition } from "../../scene/slice.js";
import { hasClasses, taskOf } from "../../scene/tasks.js";
import { shownModel } from "../../shown-model.js";
import { formatCount, formatNumber, formatScore } from "../../text/numbers.js";
import { classTitle, limitName, ROLE_NAMES } from "../../text/words.js";
import { markAs } from "../../ui/class-marks.js";
import { renderPanel } from "../../ui/panels.js";

/**
 * @typedef {{point: Point, position: Pair, digits: number, index: number, title: string, limit: string, stats: PointStats | null, machines: string[]}} Row
 * @typedef {{value: (row: Row) => number | undefined, text: (value: number, row: Row) => string, of?: "classes" | "one" | "several" | "weighted" | "second"}} Column
 * `of` shows it only with classes, for one machine, for several, for weighted points, or with a second feature
 */

const PAGE = 50;
/** The headings of the columns `alpha` and `margin`. */
const HEADINGS = { classify: ["α", "y·f"], regress: ["β", "y − f"], outliers: ["α", "f"] };
const ROLES = Object.values(ROLE_NAMES);

/** @type {Record<string, Column>} in the order of the table's headings */
const COLUMNS = {
  number: { value: (row) => row.index + 1, text: String },
  class: { of: "classes", value: (row) => row.point.classIndex, text: (_, row) => row.title },
  x1: { value: (row) => row.position[0], text: (value, row) => formatNumber(value, row.digits) },
  x2: {
    of: "second",
    value: (row) => row.position[1],
    text: (value, row) => formatNumber(value, row.digits),
  },
  alpha: {
    of: "one",
    value: (row) => row.stats?.alpha,
    text: (value, row) => `${row.stats?.isBounded ? row.limit : ""}${formatNumber(value, 4)}`,
  },
  slack: { of: "one", value: (row) => row.stats?.slack, text: (value) => formatNumber(value, 4) },
  margin: {
    of: "one",
    value: ({ stats }) => stats?.signedMargin ?? stats?.residual ?? stats?.value,
    text: (value) => formatScore(value, 4),
  },
  role: {
    of: "one",
    value: (row) => (row.stats ? ROLES.indexOf(ROLE_NAMES[row.stats.role]) : undefined),
    text: (value) => ROLES[value],
  },
  machines: {
    of: "several",
    value: (row) => row.machines.length,
    text: (_, row) => row.machines.join(", ") || "none",
  },
  weight: {
    of: "weighted",
    value: (row) => row.point.sampleWeight ?? 1,
    text: (value) => formatNumber(value, 4),
  },
};

/** @param {Store} store */
export function mountPointsTable(store) {
  const table = find("#points-table", HTMLTableElement);
  const [body] = table.tBodies;
  const headings = [...table.querySelectorAll("thead th")];
  const order = store.slice("table", { column: "number", direction: 1, page: 0 });
  /** @type {number | null} the selection as last drawn */
  let followed = null;

  Object.keys(COLUMNS).forEach((column, index) => {
    // For these, the large values are the interesting ones, so they come first.
    const first = ["alpha", "slack", "machines"].includes(column) ? -1 : 1;
    find("button", HTMLButtonElement, headings[index]).addEventListener("click", () =>
      order.set({
        column,
        direction: order.value.column === column ? -order.value.direction : first,
        page: 0,
      }),
    );
  });
  buttonById("page-previous").addEventListener("click", () => order.set({ page: order.value.page - 1 }));
  buttonById("page-next").addEventListener("click", () => order.set({ page: order.value.page + 1 }));

  /** @param {Event} event */
  const idAt = ({ target }) =>
    (target instanceof Element && Number(target.closest("tr")?.dataset.id)) || null;
  body.addEventListener("click", (event) =>
    store.set({ selected: idAt(event) === store.state.selected ? null : idAt(event) }),
  );
  body.addEventListener("pointerover", (event) => store.set({ hovered: idAt(event) }));
  body.addEventListener("pointerleave", () => store.set({ hovered: null }));

  renderPanel(
    store,
    "points",
    (state) => [
      order.value,
      state.scene.points,
      state.scene.model,
      state.scene.projection,
      shownModel(state),
      state.selected,
      state.hovered,
    ],
    (state) => {
      const view = order.value;
      const rows = sortedRows(state, COLUMNS[view.column], view.direction);
      const isNewSelection = state.selected !== null && state.selected !== followed;
      followed = state.selected;
      const wanted = isNewSelection
        ? Math.floor(rows.findIndex((row) => row.point.id === followed) / PAGE)
        : view.page;
      const pages = Math.ceil(rows.length / PAGE);
      const page = Math.max(Math.min(wanted, pages - 1), 0);
      if (page !== view.page) order.set({ page });

      const start = page * PAGE;
      const shown = rows.slice(start, start + PAGE);
      // Rows are reused, so that the keyboard's focus survives an update.
      while (body.rows.length > shown.length) body.deleteRow(-1);
      for (const [index, row] of shown.entries())
        fillRow(body.rows[index] ?? body.appendChild(emptyRow()), row, state);
      if (isNewSelection) reveal(body.querySelector(".is-selected"));

      Object.keys(COLUMNS).forEach((column, index) => {
        const way = view.direction > 0 ? "ascending" : "descending";
        headings[index].ariaSort = column === view.column ? way : null;
      });
      // Of many features, the table has the slice's two.
      const named = widthOf(state.scene) > 2 ? state.scene : { ...state.scene, names: {} };
      for (const [axis, feature] of slicePair(state.scene).entries())
        setName(find("button", HTMLElement, headings[2 + axis]), featureName(named, feature));
      const [coefficient, score] = HEADINGS[taskOf(state.scene)];
      for (const [column, text] of Object.entries({ alpha: coefficient, margin: score }))
        setText(find("button", HTMLElement, headings[Object.keys(COLUMNS).indexOf(column)]), text);
      const isSeveral = pairOf(state.scene) === null;
      const applies = {
        classes: hasClasses(state.scene),
        second: widthOf(state.scene) > 1,
        one: !isSeveral,
        several: isSeveral,
        weighted: rows.some(({ point }) => point.sampleWeight !== undefined),
      };
      for (const [index, { of }] of Object.values(COLUMNS).entries())
        for (const { cells } of table.rows) show(cells[index], !of || applies[of]);
      show(byId("points-symbols"), !isSeveral);
      show(byId("table-frame"), rows.length);
      show(byId("pager"), pages > 1);
      setText(
        byId("page-range"),
        `${formatCount(start + 1)}–${formatCount(start + shown.length)} of ${formatCount(rows.length)}`,
      );
      buttonById("page-previous").ariaDisabled = String(page === 0);
      buttonById("page-next").ariaDisabled = String(page >= pages - 1);
    },
  );
}

/** @type {(state: State, column: Column, direction: number) => Row[]} */
function sortedRows(state, column, direction) {
  const [{ scene }, { svm }] = [state, shownModel(state)];
  const positionOf = slicePosition(scene);
  const rows = scene.points.map((point, index) => ({
    point,
    position: positionOf(point.at),
    // A drag in a turned view leaves every feature with all its digits.
    digits: scene.projection || widthOf(scene) > 2 ? 4 : 7,
    index,
    title: classTitle(scene, point.classIndex),
    limit: limitName(scene, svm?.statsOf(point, index)?.alpha),
    stats: svm?.statsOf(point, index) ?? null,
    machines: svm && !svm.pair ? supportedMachines(svm, point, index) : [],
  }));
  return rows.sort((a, b) => direction * ((column.value(a) ?? 0) - (column.value(b) ?? 0)));
}

function emptyRow() {
  const heading = element("th", { scope: "row" }, element("button", { type: "button" }));
  const cells = Object.keys(COLUMNS)
    .slice(1)
    .map((name) => element("td", { class: name }));
  return element("tr", {}, heading, ...cells);
}

/** @type {(line: HTMLTableRowElement, row: Row, state: State) => void} */
function fillRow(line, row, { selected, hovered }) {
  const { id, classIndex } = row.point;
  const button = find("button", HTMLButtonElement, line);
  line.dataset.id = String(id);
  markAs(line, classIndex);
  line.classList.toggle("is-selected", id === selected);
  line.classList.toggle("is-hovered", id === hovered);
  button.ariaLabel = `Select point ${row.index + 1}`;
  button.ariaPressed = String(id === selected);
  Object.values(COLUMNS).forEach((column, index) => {
    const value = column.value(row);
    setText(index === 0 ? button : line.cells[index], value === undefined ? "–" : column.text(value, row));
  });
}

/**
 * Scrolls the table alone: moving the page would pull the plot from under the pointer.
 * @param {Element | null} line
 */
function reveal(line) {
  if (!(line instanceof HTMLElement)) return;
  const scroller = byId("table-frame");
  const top = line.offsetTop - scroller.scrollTop;
  if (top < line.offsetHeight || top + line.offsetHeight > scroller.clientHeight)
    scroller.scrollTop = line.offsetTop - scroller.clientHeight / 2;
}
