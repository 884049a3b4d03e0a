/** The tools, undo and redo, and the line that says what to do next. */

import { resetFor } from "../data/new-points.js";
import { buttonById, byId, menuById, radioGroup, setOptions, setText, show } from "../dom.js";
import { CLASS_INDICES, isLettered, offeredClasses } from "../scene/classes.js";
import { DEFAULT_VIEW, widthOf } from "../scene/scene.js";
import { hasClasses, hasTarget } from "../scene/tasks.js";
import { methodInView } from "../shown-projection.js";
import { classTitle, TASK_WORDS } from "../text/words.js";
import { classOptions, markAs } from "./class-marks.js";
import { isBeingTyped } from "./number-field.js";

/** @import {Tool} from "../store.js" */

/** @param {State} state */
const canPlace = (state) =>
  methodInView(state) === "margin"
    ? state.scene.model.space === "linear"
    : methodInView(state) !== "predicted";

/** @param {State} state */
function hint(state) {
  const { tool, classIndex, scene } = state;
  const click = matchMedia("(pointer: coarse)").matches ? "Tap" : "Click";
  if (tool === "add" && hasTarget(scene))
    return canPlace(state) ? "Drag a point, or the tube’s edge." : "Drag the tube’s edge.";
  if (tool === "add" && !canPlace(state)) return `${click} a point to see its numbers.`;
  return {
    add: `Drag a point, or ${click.toLowerCase()} to add one.`,
    spray: `Drag to spray points${hasClasses(scene) ? ` of class ${classTitle(scene, classIndex)}` : ""}.`,
    relabel: `${click} a point to switch its class.`,
    erase: `${click} or drag over points to erase them.`,
    probe: `${click} anywhere to see ${TASK_WORDS[scene.task].probed}.`,
  }[tool];
}

/** @param {State} state */
const hasClassMenu = ({ scene, classIndex }) => classIndex > 1 || isLettered(scene);

/** @type {(state: State) => boolean} whether each of two classes has its own button */
const hasClassButtons = (state) => hasClasses(state.scene) && !hasClassMenu(state);

/**
 * With more than two classes, a menu replaces the two class buttons.
 * @param {Store} store
 */
function mountClassMenu(store) {
  const menu = menuById("tool-class");
  menu.addEventListener("change", () =>
    store.set({ classIndex: Number(menu.value), tool: store.state.tool === "spray" ? "spray" : "add" }),
  );
  store.watch(
    ({ scene }) => [offeredClasses(scene).length],
    ({ scene, classIndex }) => offeredClasses(scene).includes(classIndex) || store.set({ classIndex: 1 }),
  );
  store.watch(
    ({ scene, classIndex }) => [classIndex, scene.names, offeredClasses(scene).length],
    (state) => {
      const offered = offeredClasses(state.scene, state.classIndex);
      const unused = CLASS_INDICES[offered.length];
      const options = classOptions(state.scene, offered);
      setOptions(
        menu,
        unused ? [...options, [String(unused), "New class"]] : options,
        String(state.classIndex),
      );
      for (const node of byId("toolbar").querySelectorAll("[data-classes]"))
        if (node instanceof HTMLElement)
          show(node, (node.dataset.classes === "two") === hasClassButtons(state));
      show(menu, hasClassMenu(state));
    },
  );
}

/**
 * The rare tools are chosen from a menu. The latest one then stays in the toolbar.
 * @param {Store} store
 */
function mountRareTools(store) {
  const buttons = [...document.querySelectorAll("button[data-tool]")];
  for (const button of buttons) {
    const tool = /** @type {Tool} */ (button.getAttribute("data-tool"));
    button.addEventListener("click", () =>
      store.set({ tool: store.state.tool === tool ? "add" : tool, selected: null, isPlacing: false }),
    );
  }
  const radios = [...byId("toolbar").querySelectorAll("label")].filter((label) => "rare" in label.dataset);
  store.watch(
    (state) => [state.tool],
    ({ tool, probe }) => {
      for (const button of buttons) button.ariaPressed = String(button.getAttribute("data-tool") === tool);
      const chosen = radios.find((label) => label.querySelector("input")?.value === tool);
      if (chosen) for (const label of radios) show(label, label === chosen);
      if (probe) store.set({ probe: null });
    },
  );
}

/** @param {Store} store */
function clearScene(store) {
  const { scene } = store.state;
  const view = scene.view.stretch || widthOf(scene) !== 2 ? DEFAULT_VIEW : scene.view;
  if (scene.points.length || scene.test)
    store.edit({ ...resetFor(scene, 2), points: [], view, on_line: scene.on_line });
}

/** @param {Store} store */
export function mountToolbar(store) {
  const setTool = radioGroup("tool", (/** @type {Tool | "positive" | "negative"} */ choice) => {
    if (choice === "positive" || choice === "negative")
      store.set({ tool: "add", classIndex: choice === "positive" ? 1 : -1 });
    else store.set({ tool: choice });
  });
  mountClassMenu(store);
  mountRareTools(store);
  const [undo, redo, clear, snap] = ["undo", "redo", "clear", "snap"].map(buttonById);
  undo.addEventListener("click", () => store.undo());
  redo.addEventListener("click", () => store.redo());
  for (const button of document.querySelectorAll("#clear, #draw-own"))
    button.addEventListener("click", () => {
      clearScene(store);
      if (store.state.tool !== "spray") store.set({ tool: "add" });
    });
  snap.addEventListener("click", () => store.setPreferences({ snap: !store.state.preferences.snap }));

  document.addEventListener("keydown", (event) => {
    if (document.querySelector("dialog[open]")) return;
    if (event.key === "Escape") store.set({ selected: null, hovered: null, isPlacing: false, probe: null });
    const key = event.key.toLowerCase();
    if (isBeingTyped(event.target) || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y"))
      return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) store.redo();
    else store.undo();
  });

  store.watch(
    (state) => [
      state.tool,
      state.classIndex,
      state.isPlacing,
      state.preferences.snap,
      state.scene.names,
      state.scene.task,
      isLettered(state.scene),
      canPlace(state),
    ],
    (state) => {
      const side = state.classIndex > 0 ? "positive" : "negative";
      setTool(state.tool === "add" && hasClassButtons(state) ? side : state.tool);
      byId("stage").dataset.tool = state.isPlacing ? "place" : state.tool;
      markAs(byId("toolbar"), state.classIndex);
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
