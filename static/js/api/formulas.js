/** Sends typed formulas to the API for parsing, including those that come from a link or from Undo. */

import { config } from "../config.js";
import { parsedFormulas } from "../scene/parsed-formulas.js";
import { typedFields } from "../scene/scene.js";
import { featureCountOf } from "../scene/tasks.js";
import { asFailure, post } from "./client.js";
import { Follower } from "./latest.js";

/**
 * @import {ParsedFormula} from "../scene/parsed-formulas.js"
 * @typedef {Pick<Model, "features" | "kernel_formula">} Typed
 */

/** @param {Typed} typed */
const textsOf = ({ features = [], kernel_formula: kernel }) => [
  ...features,
  ...(kernel === undefined ? [] : [kernel]),
];

/** @type {(store: Store, typed: Typed, width?: number) => Promise<void>} rejects with a `Failure` that holds the error's position */
export async function parseFormulas(store, typed, width = featureCountOf(store.state.scene)) {
  const { formulas } = await post("formulas", { ...typed, width });
  for (const [index, text] of textsOf(typed).entries())
    parsedFormulas.set(text, /** @type {ParsedFormula} */ (formulas[index]));
  store.set({ formulaVersion: store.state.formulaVersion + 1 });
}

/** @param {Store} store */
export function mountFormulaParser(store) {
  const reader = new Follower(async () => {
    const { model, pinned } = store.state.scene;
    for (const typed of [model, pinned ?? model].map(typedFields)) {
      const failure =
        textsOf(typed).some((text) => !parsedFormulas.has(text)) &&
        // Solving reports a feature that the points lack, and the formula is shown beside that.
        (await parseFormulas(store, typed, config.maxWidth).catch(asFailure));
      if (failure) return failure;
    }
  });
  store.watch(
    ({ scene }) => [scene.model, scene.pinned],
    () => reader.refresh(),
  );
}
