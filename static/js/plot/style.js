/** The stylesheet's colours and sizes, resolved for drawing on a canvas. */

import { config } from "../config.js";
import { element } from "../dom.js";

const COLOURS = /** @type {const} */ ([
  "surface",
  "ink",
  "muted",
  "border",
  "grid",
  "axis",
  "halo",
  "pinned",
  "good",
  "positive",
  "negative",
  "positive-region",
  "positive-band",
  "negative-region",
  "negative-band",
]);

/**
 * @typedef {Record<typeof COLOURS[number], string>} Colours
 * @typedef {object} PlotStyle
 * @property {Colours} colours `positive` and `negative` are those of the shown machine
 * @property {Record<ClassIndex, string>} classColours
 * @property {number} scale 1 normally, more while presenting
 * @property {number} density device pixels to a CSS pixel
 * @property {string} font for ticks
 * @property {string} mathFont for names of axes and vectors
 */

/** @type {{version: number, style: PlotStyle} | null} */
let cached = null;

/**
 * @param {number} version `State.styleVersion`
 * @returns {PlotStyle}
 */
export function currentStyle(version) {
  if (cached?.version !== version) cached = { version, style: measure() };
  return cached.style;
}

/** @type {(scale: number) => PlotStyle} for an exported figure, which does not depend on the screen */
export const styleAtScale = (scale) => ({ ...measure(scale), density: 4 });

/** @type {(wanted?: number) => PlotStyle} */
function measure(wanted) {
  const probe = document.body.appendChild(element("span", { hidden: "" }));
  const computed = getComputedStyle(probe);
  /** @param {string} name */
  const colourOf = (name) => {
    probe.style.color = `var(--${name})`;
    return computed.color;
  };
  const scale = wanted ?? Number(computed.getPropertyValue("--plot-scale"));
  const style = {
    colours: /** @type {Colours} */ (Object.fromEntries(COLOURS.map((name) => [name, colourOf(name)]))),
    classColours: Object.fromEntries(
      config.classes.map(({ sign, letter }) => [sign, colourOf(`class-${letter.toLowerCase()}`)]),
    ),
    scale,
    density: devicePixelRatio,
    font: `${12 * scale}px ${computed.fontFamily}`,
    mathFont: `${16 * scale}px ${computed.getPropertyValue("--math-font")}`,
  };
  probe.remove();
  return style;
}

/**
 * @param {PlotStyle} style
 * @param {number} side
 */
export const sideColour = (style, side) => (side > 0 ? style.colours.positive : style.colours.negative);
