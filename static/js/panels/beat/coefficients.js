/** The user's line, typed by its coefficients. */

import { byId, inputById, setText, show } from "../../dom.js";
import { hasPlane } from "../../plot/projection.js";
import { COORDINATE_RANGE } from "../../scene/scene.js";
import { hasTypedBoundary } from "../../shown-model.js";
import { NumberField } from "../../ui/number-field.js";
import { settingsOfLine, TOO_FAR, userLine } from "./user-line.js";

const NAMES = ["w1", "w2", "b"];
const LENGTHS = { min: 1e-6, max: 1e6 };

/** @type {(value: number, size: number) => number} a typed number comes back from an angle and a length with rounding */
function tidied(value, size) {
  const isLike = (/** @type {number} */ short) => Math.abs(short - value) <= 1e-11 * (size + Math.abs(value));
  return [0, Number(value.toPrecision(8))].find(isLike) ?? Number(value.toPrecision(3));
}

/** @param {Store} store */
export function mountCoefficients(store) {
  const say = (/** @type {string} */ text) => setText(byId("beat-coefficients-error"), text);
  const apply = () => {
    const [first, second, b] = fields.map((field) => field.read());
    if (first === null || second === null || b === null) return;
    const length = Math.hypot(first, second);
    if (length < LENGTHS.min || length > LENGTHS.max) return say("The length of w must be from 10⁻⁶ to 10⁶.");
    const settings = settingsOfLine(store.state, [first, second], b);
    say(settings ? "" : TOO_FAR);
    if (settings) store.editPanel(settings);
  };
  const fields = NAMES.map((name) => new NumberField(inputById(`beat-${name}`), COORDINATE_RANGE, apply));
  const hasLine = (/** @type {State} */ state) =>
    state.panel === "beat" && !hasTypedBoundary(state) && hasPlane(state) && state.scene.points.length > 0;
  store.watch(
    (state) => (hasLine(state) ? [state.panelSettings, state.scene.model, state.result?.scaling] : [null]),
    (state) => {
      show(byId("beat-coefficients"), hasLine(state));
      if (!hasLine(state)) return;
      const { normal, length, b } = userLine(state);
      for (const [index, value] of [length * normal[0], length * normal[1], b].entries())
        fields[index].set(tidied(value, length));
      inputById("beat-b").disabled = !state.scene.model.bias;
      say("");
    },
  );
}
