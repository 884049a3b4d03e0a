/** The tabs that switch between companion views and, on a small screen, the lesson and the controls. */

import { config } from "../config.js";
import { buttonById, byId, find, setText, show } from "../dom.js";
import { companionOf } from "../plot/projection.js";
import { widthOf } from "../scene/scene.js";
import { hasSheet, shownParts, viewOf } from "./layout-rules.js";
import { isOffered, openPanel, whyNotOffered } from "./panels.js";

/** @type {(state: State) => string | null} a lesson's or a frame's author chooses its panel */
const defaultPanel = ({ scene }) =>
  widthOf(scene) > 2 && !scene.lesson && !config.isEmbedded && config.panels.weights ? "weights" : null;

/** @param {Store} store */
export function mountTabs(store) {
  const [lesson, controls, space] = ["lesson", "controls", "space"].map((name) => buttonById(`tab-${name}`));
  const panelTabs = Object.keys(config.panels).map((name) => {
    const button = find(`#tabs [data-panel="${name}"]`, HTMLButtonElement);
    button.addEventListener("click", () => openPanel(store, name));
    return { name, button };
  });
  const menu = config.isEmbedded ? null : buttonById("explore");
  const turnTo = (/** @type {State["sheet"]} */ sheet) => {
    store.set({ sheet, enlarged: sheet === "view" && store.state.enlarged === "view" ? "view" : null });
    byId("side").scrollTop = 0;
  };
  lesson.addEventListener("click", () => turnTo("lesson"));
  controls.addEventListener("click", () => turnTo("controls"));
  // A tab that names a panel behind the sheet leads to it. Its menu waits for the next tap.
  menu?.addEventListener(
    "click",
    (event) => {
      const { state } = store;
      if (!hasSheet(state) || !state.panel || !viewOf(state) || shownParts(state).view) return;
      turnTo("view");
      if (shownParts(store.state).view) event.stopImmediatePropagation();
    },
    { capture: true },
  );
  space.addEventListener("click", () => {
    store.set({ panel: null });
    store.setPanelSettings({ hide_space: null });
    turnTo("view");
    // The sheet under a phone's plot is too low for a 3D view.
    if (store.state.layout === "stack" && companionOf(store.state) !== "flat")
      store.set({ enlarged: "view" });
  });
  if (config.panels.maths)
    byId("proof").addEventListener("click", () => openPanel(store, "maths", "certificate"));
  byId("dock-close").addEventListener("click", () => {
    const { panel, featureList } = store.state;
    if (featureList) store.set({ featureList: null });
    else if (!panel || panel === defaultPanel(store.state)) store.setPanelSettings({ hide_space: true });
    if (panel && !featureList) store.set({ panel: null, sheet: "lesson" });
    (((panel || featureList) && menu) || space).focus();
  });

  // A panel closes when it stops applying. One that was asked for, as by a link, says why.
  /** @type {string | null} */
  let wasOpen = null;
  const offeredPanels = (/** @type {State} */ { scene }) =>
    panelTabs.map(({ name }) => isOffered(scene, name));
  store.watch(
    (state) => [state.panel, ...offeredPanels(state)],
    ({ scene, panel, sheet }) => {
      const reason = panel && panel in config.panels && whyNotOffered(scene, panel);
      const isAskedFor = panel !== wasOpen;
      wasOpen = panel;
      if (reason) store.set({ panel: null, sheet: sheet === "view" ? "lesson" : sheet });
      if (reason && isAskedFor) store.notify(reason);
    },
  );

  // Wide data has no second plot. Its weights take that place, and go when the data does.
  let companion = defaultPanel(store.state);
  store.watch(
    (state) => [defaultPanel(state), state.panel, state.panelSettings.hide_space],
    (state) => {
      const before = companion;
      companion = defaultPanel(state);
      if (before && state.panel === before && widthOf(state.scene) <= 2) store.set({ panel: null });
      else if (companion && !state.panel && !state.panelSettings.hide_space) store.set({ panel: companion });
    },
  );

  // Choosing another space shows its view again. A link's `hide_space` is applied later, so it still wins.
  let known = companionOf(store.state);
  store.watch(
    (state) => [companionOf(state)],
    (state) => {
      if (known !== companionOf(state) && state.panelSettings.hide_space)
        store.setPanelSettings({ hide_space: null });
      known = companionOf(state);
    },
  );
  const given = store.slice("given-panel", { name: store.state.panel });
  store.watch(
    (state) => [state.openCount],
    ({ panel }) => given.set({ name: panel }),
  );

  store.watch(
    (state) => [
      state.layout,
      state.scene.lesson,
      given.value,
      ...offeredPanels(state),
      companionOf(state),
      viewOf(state),
      ...Object.values(shownParts(state)),
    ],
    (state) => {
      const shown = shownParts(state);
      const view = shown.view ? viewOf(state) : null;
      const offered = shownParts({ ...state, layout: "columns", enlarged: null, showsAllControls: true });
      show(lesson, hasSheet(state) && offered.lesson);
      show(controls, hasSheet(state) && offered.controls);
      show(space, companionOf(state) !== "none");
      lesson.ariaCurrent = String(shown.lesson);
      controls.ariaCurrent = String(shown.controls);
      space.ariaCurrent = String(view === "space");
      for (const { name, button } of panelTabs) {
        show(button, isOffered(state.scene, name) && (menu || name === (state.panel ?? given.value.name)));
        button.ariaCurrent = String(view === name);
      }
      if (!menu) return;
      for (const group of byId("tabs").querySelectorAll(".menu [role=group]"))
        if (group instanceof HTMLElement) show(group, group.querySelector("button:not([hidden])"));
      // A panel behind another tab is still open, so it keeps its name.
      const open = viewOf(state);
      const title = open === "features" ? "Features" : config.panels[open ?? ""]?.title;
      setText(find("span", HTMLElement, menu), title ?? "Explore");
      menu.ariaLabel = title ? `Explore: ${title}` : null;
      menu.ariaCurrent = String(Boolean(title) && shown.view);
    },
  );
}
