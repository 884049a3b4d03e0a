/** Applies the layout from layout-rules.js to the DOM. layout.css has the grids. */

import { config } from "../config.js";
import { buttonById, byId, setText, show } from "../dom.js";
import { companionOf } from "../plot/projection.js";
import { hasSheet, isPlaneInFront, layoutFor, shownParts, viewOf } from "./layout-rules.js";

/** Sets a layout before the linked scene has loaded. */
export function layOutEarly() {
  document.body.dataset.layout = layoutFor(innerWidth, innerHeight, false, false);
}

/** @param {Store} store */
export function mountLayout(store) {
  const { body, documentElement: root } = document;
  store.watch(
    (state) => [state.styleVersion, Boolean(state.scene.lesson)],
    ({ preferences, scene, layout: before }) => {
      // Unlike the window's size, the root element's does not change with pinch zoom.
      const layout = layoutFor(
        root.clientWidth,
        root.clientHeight,
        preferences.projector,
        Boolean(scene.lesson),
      );
      if (layout !== before) store.set({ layout });
    },
  );
  store.watch(
    (state) => [state.openCount, state.scene.lesson],
    ({ scene, panel }) => {
      const sheet = scene.lesson ? "lesson" : panel ? "view" : "controls";
      store.set({ sheet, enlarged: null, showsAllControls: false });
      body.classList.toggle("in-lesson", Boolean(scene.lesson));
      byId("side").scrollTop = 0;
    },
  );
  for (const part of /** @type {const} */ (["plot", "view"])) {
    const button = buttonById(`enlarge-${part}`);
    button.addEventListener("click", () =>
      store.set({ enlarged: store.state.enlarged === part ? null : part }),
    );
    store.watch(
      (state) => [state.enlarged],
      ({ enlarged }) => button.setAttribute("aria-pressed", String(enlarged === part)),
    );
  }

  // In its column, a list of weights has all the room that it can use.
  const canEnlarge = (/** @type {State} */ state) =>
    viewOf(state) !== "weights" || hasSheet(state) || state.enlarged || state.scene.names.image;
  store.watch(
    (state) => [canEnlarge(state)],
    (state) => show(byId("enlarge-view"), canEnlarge(state)),
  );

  store.watch(
    (state) => [
      state.layout,
      state.enlarged,
      viewOf(state),
      companionOf(state),
      isPlaneInFront(state),
      ...Object.values(shownParts(state)),
    ],
    (state) => {
      const [shown, view, space] = [shownParts(state), viewOf(state), companionOf(state)];
      if (state.enlarged === "view" && !shown.view) return store.set({ enlarged: null });
      Object.assign(body.dataset, {
        layout: state.layout,
        view: shown.view ? view : "",
        enlarged: state.enlarged ?? "",
      });
      body.classList.toggle("has-sheet", hasSheet(state));
      body.classList.toggle("has-side", shown.lesson || shown.controls);
      body.classList.toggle("has-view", shown.view);
      show(byId("side"), shown.lesson || shown.controls);
      byId("side").classList.toggle("shows-lesson", shown.lesson);
      show(byId("controls"), shown.controls);
      show(byId("dock"), shown.view);
      show(byId("view-buttons"), shown.view);
      setText(
        byId("dock-title"),
        config.panels[view ?? ""]?.title ?? (view === "features" ? "Features" : "The second space"),
      );
      for (const name of Object.keys(config.panels))
        show(byId(`${name}-panel`), state.panel === name && view !== "features");
      show(byId("feature-list"), view === "features");

      const [feature, isInFront] = [byId("feature-figure"), isPlaneInFront(state)];
      const home = byId(isInFront ? "plots" : "dock");
      if (feature.parentElement !== home) home.append(feature);
      byId("stage").classList.toggle("shows-plane", isInFront);
      show(feature, isInFront || (view === "space" && space === "flat"));
      show(byId("space-figure"), view === "space" && space !== "flat");
    },
  );
}
