/** Turns mouse, pen and touch events into taps, drags and pinches. */

import { config } from "../config.js";

/**
 * @typedef {{at: Pair, isTouch: boolean, isShifted: boolean}} Press
 * @typedef {object} Handlers
 * @property {(press: Press) => boolean} claims whether the plot handles a touch here, or lets it scroll the page
 * @property {(press: Press) => void} tap
 * @property {(press: Press) => (at: Pair) => void} drag returns what to do on each move
 * @property {(isDragging: boolean) => void} dragging
 * @property {(at: Pair | null) => void} hover
 * @property {(factor: number, centre: Pair, shift: Pair) => void} [zoom]
 */

/** How far a pointer may move, in pixels, and still count as a tap. */
const SLOP = { fine: 3, touch: 8 };
const SCROLL_GRACE_MS = 400;

let lastScroll = -Infinity;
addEventListener("scroll", (event) => {
  lastScroll = event.timeStamp;
});

/** @type {(surface: HTMLElement, event: {clientX: number, clientY: number}) => Pair} */
export function positionIn(surface, { clientX, clientY }) {
  const { left, top } = surface.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/**
 * @param {HTMLElement} surface
 * @param {Handlers} handlers
 */
export function trackGestures(surface, handlers) {
  /** @type {Map<number, Pair>} */
  const pointers = new Map();
  /** @type {Press | null} while it may still become a tap or a drag */
  let press = null;
  /** @type {((at: Pair) => void) | null} */
  let follow = null;

  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    const at = positionIn(surface, event);
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, at);
    press =
      pointers.size === 1 ? { at, isTouch: event.pointerType === "touch", isShifted: event.shiftKey } : null;
    follow = null;
  });

  surface.addEventListener("pointermove", (event) => {
    const [at, before] = [positionIn(surface, event), pointers.get(event.pointerId)];
    if (!before) return handlers.hover(event.pointerType === "touch" ? null : at);
    pointers.set(event.pointerId, at);
    if (pointers.size === 2) {
      const [other] = [...pointers].filter(([id]) => id !== event.pointerId).map(([, position]) => position);
      return pinch(handlers, other, before, at);
    }
    if (
      press &&
      Math.hypot(at[0] - press.at[0], at[1] - press.at[1]) > (press.isTouch ? SLOP.touch : SLOP.fine)
    ) {
      // A vertical swipe that the plot does not claim scrolls the page.
      const isVertical = Math.abs(at[1] - press.at[1]) > Math.abs(at[0] - press.at[0]);
      const scrolls = press.isTouch && isVertical && getComputedStyle(surface).touchAction !== "none";
      if (!scrolls || handlers.claims(press)) {
        handlers.dragging(true);
        follow = handlers.drag(press);
      }
      press = null;
    }
    follow?.(at);
  });

  /** @param {PointerEvent} event */
  const release = (event) => {
    if (!pointers.delete(event.pointerId)) return;
    if (press && event.type === "pointerup") handlers.tap(press);
    [press, follow] = [null, null];
    handlers.dragging(false);
  };
  surface.addEventListener("pointerup", release);
  surface.addEventListener("pointercancel", release);
  surface.addEventListener("pointerleave", () => handlers.hover(null));

  // The CSS allows touch scrolling. Prevent it where the plot handles the touch.
  surface.addEventListener(
    "touchstart",
    (event) => {
      const at = positionIn(surface, event.changedTouches[0]);
      const isClaimed = event.touches.length > 1 || handlers.claims({ at, isTouch: true, isShifted: false });
      if (isClaimed && event.cancelable) event.preventDefault();
    },
    { passive: false },
  );

  surface.addEventListener(
    "wheel",
    (event) => {
      // A page that is already scrolling carries on when the plot passes under the pointer.
      // In an iframe the wheel scrolls the host page, unless Ctrl is held.
      const isForPage = config.isEmbedded || event.timeStamp - lastScroll < SCROLL_GRACE_MS;
      if (!handlers.zoom || (isForPage && !event.ctrlKey)) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      const amount = Math.min(Math.max(pixels * (event.ctrlKey ? 0.01 : 0.002), -0.4), 0.4);
      handlers.zoom(Math.exp(-amount), positionIn(surface, event), [0, 0]);
    },
    { passive: false },
  );
}

/**
 * One finger moved from `before` to `after` while the other stayed.
 * @param {Handlers} handlers
 * @param {Pair} still
 * @param {Pair} before
 * @param {Pair} after
 */
function pinch(handlers, still, before, after) {
  const reach = (/** @type {Pair} */ at) => Math.max(Math.hypot(at[0] - still[0], at[1] - still[1]), 1);
  handlers.zoom?.(
    reach(after) / reach(before),
    [(still[0] + before[0]) / 2, (still[1] + before[1]) / 2],
    [(after[0] - before[0]) / 2, (after[1] - before[1]) / 2],
  );
}
