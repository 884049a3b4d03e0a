/** For images: the support vectors by class, linked both ways with the plot. */

import { byId, element, setText } from "../../dom.js";
import { classesOf } from "../../scene/classes.js";
import { formatCount } from "../../text/numbers.js";
import { classTitle } from "../../text/words.js";
import { markAs, swatch } from "../../ui/class-marks.js";
import { byPoint } from "./by-point.js";
import { inkPicture, inkRangeOf } from "./pixels.js";

/** How many a class shows, by whether there are more than two classes. */
const MOST = { ofTwo: 18, ofMany: 9 };
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, Home: -Infinity, End: Infinity };

export class Thumbnails {
  #list = byId("weights-support");
  /** @type {Map<number, HTMLElement>} by the point's id, in the order shown */
  #options = new Map();
  /** @type {Point | undefined} the support vector with the largest α */
  first;

  /** @param {Store} store */
  constructor(store) {
    /** @param {Event} event */
    const idAt = ({ target }) => {
      const option = target instanceof Element && target.closest("[data-point]");
      return option ? Number(option.getAttribute("data-point")) : null;
    };
    const hover = (/** @type {number | null} */ hovered) =>
      hovered !== store.state.hovered && store.set({ hovered });
    const select = (/** @type {number | null} */ selected) => store.set({ selected, isPlacing: false });
    this.#list.addEventListener(
      "pointermove",
      (event) => event.pointerType === "touch" || hover(idAt(event)),
    );
    this.#list.addEventListener("pointerleave", () => hover(null));
    this.#list.addEventListener("click", (event) => select(idAt(event)));
    this.#list.addEventListener("keydown", (event) => {
      const ids = [...this.#options.keys()];
      if (!STEPS[event.key] || !ids.length) return;
      event.preventDefault();
      const next = ids.indexOf(store.state.selected ?? -1) + STEPS[event.key];
      const id = ids[Math.min(Math.max(next, 0), ids.length - 1)];
      select(id);
      this.#options.get(id)?.scrollIntoView({ block: "nearest" });
    });
  }

  /** @type {(result: Result, shape: Pair) => void} */
  draw(result, shape) {
    const { scene } = result;
    const support = byPoint(result)
      .filter(({ alpha }) => alpha > 0)
      .sort((a, b) => b.alpha - a.alpha || a.signedMargin - b.signedMargin)
      .map(({ point }) => point);
    const classes = classesOf({ points: support });
    const most = classes.length > 2 ? MOST.ofMany : MOST.ofTwo;
    this.first = support[0];
    this.#options = new Map();
    const groups = classes.map((classIndex) => {
      const [own, title] = [
        support.filter((point) => point.classIndex === classIndex),
        classTitle(scene, classIndex),
      ];
      const options = own.slice(0, most).map((point) => {
        const option = element(
          "div",
          {
            id: `weights-support-${point.id}`,
            class: "framed",
            role: "option",
            "data-point": String(point.id),
            "aria-label": `Point ${result.indexOf(point) + 1}`,
          },
          inkPicture(point.at, shape, inkRangeOf(scene.points)),
        );
        this.#options.set(point.id, option);
        return option;
      });
      const name = element(
        "span",
        { class: "name", "aria-hidden": "true" },
        swatch(classIndex),
        element("strong", {}, title),
        `has ${formatCount(own.length)} support ${own.length === 1 ? "vector" : "vectors"}`,
      );
      return markAs(element("div", { role: "group", "aria-label": title }, name, ...options), classIndex);
    });
    this.#list.replaceChildren(...groups);
    const isCut = this.#options.size < support.length;
    setText(
      byId("weights-support-order"),
      isCut ? `Each class shows up to ${most}, those that push hardest.` : "",
    );
  }

  /** @param {State} state */
  mark({ selected, hovered }) {
    for (const [id, option] of this.#options) {
      option.ariaSelected = String(id === selected);
      option.classList.toggle("is-hovered", id === hovered);
    }
    const active = this.#options.get(selected ?? -1);
    if (active) this.#list.setAttribute("aria-activedescendant", active.id);
    else this.#list.removeAttribute("aria-activedescendant");
  }
}
