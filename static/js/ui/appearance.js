/** The theme, the size of type, and the dialogs. */

import { buttonById, find } from "../dom.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

/** @param {Store} store */
export function mountAppearance(store) {
  const root = document.documentElement;
  const restyle = () => {
    root.dataset.theme = store.state.preferences.theme;
    root.classList.toggle("presenting", store.state.preferences.projector);
    store.set({ styleVersion: store.state.styleVersion + 1 });
  };
  store.watch((state) => [state.preferences.theme, state.preferences.projector], restyle);
  systemIsDark.addEventListener("change", restyle);
  // Zooming the page, or moving it to another screen, changes the density and the type size.
  addEventListener("resize", restyle);
  document.fonts.addEventListener("loadingdone", restyle);
}

/** @param {Store} store */
export function mountPageButtons(store) {
  const theme = buttonById("theme");
  const isDark = () =>
    ({ dark: true, light: false, system: systemIsDark.matches })[store.state.preferences.theme];
  theme.addEventListener("click", () => {
    const other = isDark() ? "light" : "dark";
    // Choosing the system's theme goes back to following the system.
    store.setPreferences({ theme: isDark() === systemIsDark.matches ? other : "system" });
  });
  store.watch(
    (state) => [state.styleVersion],
    () => theme.setAttribute("aria-pressed", String(isDark())),
  );

  for (const opener of document.querySelectorAll("[data-opens]")) {
    const dialog = find(`#${opener.getAttribute("data-opens")}`, HTMLDialogElement);
    opener.addEventListener("click", () => dialog.showModal());
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener(
      "click",
      ({ target }) => target instanceof Element && target.closest("[data-closes]") && dialog.close(),
    );
    dialog.addEventListener(
      "pointerdown",
      (event) => event.target === dialog && isOutside(dialog, event) && dialog.close(),
    );
  }
}

/**
 * A press on the backdrop and one on the dialog's scrollbar have the same target.
 * @param {HTMLElement} dialog
 * @param {PointerEvent} event
 */
function isOutside(dialog, { clientX, clientY }) {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  return clientX < left || clientX > right || clientY < top || clientY > bottom;
}
