/** The tools, undo and redo, and the line that says what to do next. */

import { buttonById, byId, radioGroup, setText } from "../dom.js";
import { clearScene } from "../scene/edits.js";
import { className } from "../text/words.js";

/** @import {Tool} from "../store.js" */

/** @param {State} state */
function hint({ tool, sign }) {
  const click = matchMedia("(pointer: coarse)").matches ? "Tap" : "Click";
  return {
    add: `${click} to add a point. Drag one to move it.`,
    spray: `Drag to spray points of class ${className(sign)}.`,
    relabel: `${click} a point to switch its class.`,
    erase: `${click} or drag over points to erase them.`,
  }[tool];
}

/** @param {Store} store */
export function mountToolbar(store) {
  const setTool = radioGroup("tool", (/** @type {Tool | "positive" | "negative"} */ choice) => {
    if (choice === "positive" || choice === "negative")
      store.set({ tool: "add", sign: choice === "positive" ? 1 : -1 });
    else store.set({ tool: choice });
  });
  const [undo, redo, clear, snap] = ["undo", "redo", "clear", "snap"].map(buttonById);
  undo.addEventListener("click", () => store.undo());
  redo.addEventListener("click", () => store.redo());
  clear.addEventListener("click", () => {
    clearScene(store);
    if (store.state.tool !== "spray") store.set({ tool: "add" });
  });
  snap.addEventListener("click", () => store.prefer({ snap: !store.state.preferences.snap }));

  document.addEventListener("keydown", (event) => {
    if (document.querySelector("dialog[open]")) return;
    if (event.key === "Escape") store.set({ selected: null, hovered: null, isPlacing: false });
    const isTyping = event.target instanceof HTMLInputElement && event.target.type === "text";
    const key = event.key.toLowerCase();
    if (isTyping || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) store.redo();
    else store.undo();
  });

  store.watch(
    (state) => [state.tool, state.sign, state.isPlacing, state.preferences.snap],
    (state) => {
      const side = state.sign > 0 ? "positive" : "negative";
      setTool(state.tool === "add" ? side : state.tool);
      Object.assign(byId("stage").dataset, { tool: state.isPlacing ? "place" : state.tool, sign: side });
      snap.setAttribute("aria-pressed", String(state.preferences.snap));
      for (const line of document.querySelectorAll(".hint")) setText(line, hint(state));
    },
  );
  // aria-disabled, unlike disabled, does not drop the keyboard's focus on the last undo.
  store.watch(
    (state) => [store.history.canUndo, store.history.canRedo, state.scene.points.length > 0],
    (state) => {
      undo.ariaDisabled = String(!store.history.canUndo);
      redo.ariaDisabled = String(!store.history.canRedo);
      clear.ariaDisabled = String(state.scene.points.length === 0);
    },
  );
}
