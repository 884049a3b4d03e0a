/** The "Earlier points" dialog, which restores a recent scene. */

import { dots, svg } from "../charts/svg.js";
import { config } from "../config.js";
import { buttonById, byId, element, show } from "../dom.js";
import { Viewport } from "../plot/viewport.js";
import { positionsOf } from "../scene/auto-fit.js";
import { classesOf } from "../scene/classes.js";
import { setupFromDocument } from "../scene/document.js";
import { featureCountOf, hasClasses, widthOf } from "../scene/tasks.js";
import { enclosing, visibleWindow } from "../scene/view.js";
import { formatCount } from "../text/numbers.js";
import { clearFileTitles, storedFileTitle } from "./file-titles.js";
import { clearRecentScenes, recentScenes, trackRecentScenes } from "./recent-scenes.js";

const SIZE = { width: 100, height: 100 };

/** @param {Scene} scene */
function thumbnail(scene) {
  const { points, view } = scene;
  const positions = positionsOf({ ...scene, test: null });
  const around = enclosing(positions, { mayStretch: view.stretch });
  const viewport = new Viewport(visibleWindow(around, SIZE), SIZE);
  const ofClass = (/** @type {number} */ side) =>
    positions.filter((_, index) => points[index].classIndex === side).map((at) => viewport.toPixels(at));
  return svg(
    "svg",
    { viewBox: "0 0 100 100", "aria-hidden": "true" },
    ...classesOf({ points }).map((side) => dots(ofClass(side), side, 5.5)),
  );
}

/** @param {Store} store */
export function mountRecentScenes(store) {
  const opener = buttonById("earlier-button");
  const offer = () => show(opener, recentScenes().length);
  trackRecentScenes(store, offer);
  offer();
  addEventListener("storage", offer);
  opener.addEventListener("click", () => {
    const buttons = recentScenes().map(({ time, scene: stored }) => {
      const setup = setupFromDocument(stored);
      const { scene } = setup;
      const when = new Date(time).toLocaleString(undefined, {
        day: "numeric",
        month: "short",
        hour: "numeric",
        minute: "2-digit",
      });
      const count = `${formatCount(scene.points.length)} ${scene.points.length === 1 ? "point" : "points"}`;
      const title = storedFileTitle(scene);
      const button = element(
        "button",
        { type: "button", "data-closes": "" },
        thumbnail(scene),
        ...(title ? [element("strong", { class: "file-title", title }, title)] : []),
        count,
        ...(widthOf(scene) > 2
          ? [element("span", {}, `${formatCount(featureCountOf(scene))} features`)]
          : []),
        ...(hasClasses(scene) ? [] : [element("span", {}, config.tasks[scene.task].title)]),
        element("span", { class: "note" }, when),
      );
      button.addEventListener("click", () =>
        store.open({ ...setup, panel: store.state.panel }, { isOwnWork: true }),
      );
      return button;
    });
    byId("earlier-list").replaceChildren(...buttons);
  });
  buttonById("earlier-forget").addEventListener("click", () => {
    if (!confirm("Forget all earlier points? This cannot be undone.")) return;
    clearRecentScenes();
    clearFileTitles();
    byId("earlier-list").replaceChildren();
  });
}
