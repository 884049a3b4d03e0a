/** Sliders for setting the dual coefficients α by hand. */

import { config } from "../../config.js";
import { byId, element, find, inputById, setText, show } from "../../dom.js";
import { roundStep } from "../../plot/ticks.js";
import { sidesOf } from "../../scene/classes.js";
import { formatNumber, subscript } from "../../text/numbers.js";
import { sideName } from "../../text/words.js";
import { swatch } from "../../ui/class-marks.js";
import { slider } from "../../ui/slider.js";
import { tagMark } from "../candidate.js";

/** @import {Drawn} from "../candidate.js" */

/** The share of a bar's width at which the optimum ends. */
const OPTIMUM_AT = 0.6;

/**
 * The indices of the points that take part in the shown machine.
 * @param {Scene} scene
 */
export const membersOf = (scene) => sidesOf(scene).flatMap((side, index) => (side ? [index] : []));

/**
 * The manually set α of every point.
 * @param {State} state
 */
export function manualAlphasOf({ scene, panelSettings }) {
  const members = membersOf(scene);
  return scene.points.map((_, index) => panelSettings.own_alphas?.[members.indexOf(index)] ?? 0);
}

/** @type {(title: string, value: number | null, optimum: number) => HTMLElement} */
function bar(title, value, optimum) {
  const filled = element("span");
  filled.style.width = `${100 * Math.min(Math.max((OPTIMUM_AT * (value ?? Infinity)) / optimum, 0), 1)}%`;
  const text = value === null ? "infinite: it does not separate" : formatNumber(value, 4);
  return element(
    "li",
    {},
    element("span", {}, title),
    element("strong", {}, text),
    element("div", { class: "bar" }, filled),
  );
}

export class ManualAlphas {
  /** @type {((alpha: number) => void)[]} */
  #setters;
  #store;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    for (let slot = 0; slot < config.mostWritten; slot++) show(byId(`own-alpha-${slot}-control`), false);
    this.#setters = Array.from({ length: config.mostWritten }, (_, slot) =>
      slider(`own-alpha-${slot}`, { min: 0, max: 1e30 }, (alpha, step) => {
        const given = store.state.panelSettings.own_alphas ?? [];
        const own_alphas = Array.from({ length: Math.max(given.length, slot + 1) }, (_, at) =>
          at === slot ? alpha : (given[at] ?? 0),
        );
        store.editPanel({ own_alphas }, step);
      }),
    );
  }

  /** @type {(reply: Api<"DualOptimal">, attempt: Api<"AttemptReply">, asked: State) => Drawn} */
  present({ objective, alphas: best, limits, scaling }, attempt, { scene }) {
    const [members, sides] = [membersOf(scene), sidesOf(scene)];
    // Round the sliders' maximum, so that it does not reveal the answer.
    const reach = roundStep(1.8 * Math.max(...best));
    for (const [slot, set] of this.#setters.entries()) {
      const [index, row] = [members[slot], byId(`own-alpha-${slot}-control`)];
      show(row, index !== undefined);
      if (index === undefined) continue;
      const [name, max] = [`α${subscript(index + 1)}`, Math.min(limits?.[index] ?? reach, reach)];
      setText(find(".symbol", HTMLElement, row), name);
      find(".note", HTMLElement, row).replaceChildren(swatch(scene.points[index].classIndex));
      Object.assign(inputById(`own-alpha-${slot}-slider`), {
        max,
        step: max / 200,
        ariaLabel: `${name} slider`,
      });
      set(this.#store.state.panelSettings.own_alphas?.[slot] ?? 0);
    }
    byId("dual-bars").replaceChildren(
      bar("Your dual", attempt.dual, objective),
      bar("The optimum", objective, objective),
      bar("Your primal", attempt.primal, objective),
    );
    const isCut = members.some(
      (index, slot) =>
        (this.#store.state.panelSettings.own_alphas?.[slot] ?? 0) > (limits?.[index] ?? Infinity),
    );
    const isOptimal = (attempt.primal ?? Infinity) - attempt.dual <= 1e-6 * objective;
    const advice = [
      isOptimal
        ? "Your dual meets your primal, which proves both optimal."
        : "No dual value exceeds the optimum, and no primal value falls below it. Close the gap.",
      isCut && "An α above its limit C counts as C.",
      attempt.imbalance &&
        `Both classes must weigh the same, so the α of class ${sideName(attempt.imbalance)} are scaled down.`,
    ];
    setText(byId("dual-advice"), advice.filter(Boolean).join(" "));
    const names = new Map(members.map((index) => [scene.points[index].id, `α${subscript(index + 1)}`]));
    return {
      name: "Your α",
      standing: isOptimal ? "proved optimal" : "not proved optimal",
      scene,
      alphas: attempt.alphas,
      limits,
      decision: attempt.decision,
      margin: attempt.norm ? 1 / attempt.norm : null,
      w: attempt.w,
      terms: attempt.alphas.map((alpha, index) => alpha * sides[index]),
      b: attempt.b,
      scaling,
      hasMargins: true,
      decorate(painter, { marks }) {
        for (const mark of marks)
          if (names.has(mark.point.id)) tagMark(painter, mark, names.get(mark.point.id) ?? "");
      },
    };
  }
}
