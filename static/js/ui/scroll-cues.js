/** Shades the edge beyond which a box has more to show, since phones and Macs hide their scroll bars. */

const SCROLLERS = ".side, .confusion, .table-frame, .heat-map, .preview";

/** In pixels. Less than this is only padding. */
const LEAST_HIDDEN = 8;

export function mountScrollCues() {
  for (const box of document.querySelectorAll(SCROLLERS)) {
    const mark = () => {
      const right = box.scrollWidth - box.clientWidth - box.scrollLeft;
      const below = box.scrollHeight - box.clientHeight - box.scrollTop;
      box.classList.toggle("has-more-right", right > LEAST_HIDDEN);
      box.classList.toggle("has-more-below", below > LEAST_HIDDEN);
    };
    const sizes = new ResizeObserver(mark);
    for (const each of [box, ...box.children]) sizes.observe(each);
    box.addEventListener("scroll", mark, { passive: true });
  }
}
