/** Buttons that open a short menu. It closes on a choice, on Escape, or on a click or focus elsewhere. */

export function mountMenus() {
  for (const button of document.querySelectorAll("button.menu-button")) {
    if (!(button instanceof HTMLElement && button.parentElement)) continue;
    const group = button.parentElement;
    const isOpen = () => button.ariaExpanded === "true";
    const close = () => button.setAttribute("aria-expanded", "false");
    const closeFromInside = () => {
      button.focus();
      close();
    };
    button.addEventListener("click", () => button.setAttribute("aria-expanded", String(!isOpen())));
    // Before the item's own action, so that a dialog gives the focus back to something that is visible.
    button.nextElementSibling?.addEventListener(
      "click",
      ({ target }) => {
        const isRepeated = target instanceof Element && target.closest("[data-repeats]");
        if (isOpen() && !isRepeated) closeFromInside();
      },
      { capture: true },
    );
    group.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || !isOpen()) return;
      event.stopPropagation();
      closeFromInside();
    });
    for (const type of ["pointerdown", "focusin"])
      addEventListener(type, ({ target }) => target instanceof Node && !group.contains(target) && close());
    addEventListener("resize", close);
  }
}
