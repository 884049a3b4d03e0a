/** Renders a figure as an SVG, PNG or TikZ file. */

import { PIXELS_PER_CM } from "./description.js";
import { asSvg } from "./svg.js";
import { asTikz } from "./tikz.js";

/** @import {Figure} from "./description.js" */

const PNG_PIXELS_PER_CM = 160;
/** The largest canvas that an iPhone allows. */
const MAX_PIXELS = 16e6;

/** @param {Figure} figure */
const svgFile = (figure) => new Blob([asSvg(figure)], { type: "image/svg+xml" });

/** @type {Record<string, (figure: Figure, warn: (text: string) => void) => Promise<Blob>>} by file extension */
export const FILES = {
  svg: async (figure) => svgFile(figure),
  async png(figure) {
    const picture = Object.assign(new Image(), { src: URL.createObjectURL(svgFile(figure)) });
    await picture.decode();
    const scale = Math.min(
      PNG_PIXELS_PER_CM / PIXELS_PER_CM,
      Math.sqrt(MAX_PIXELS / figure.width / figure.height),
    );
    const canvas = new OffscreenCanvas(Math.round(figure.width * scale), Math.round(figure.height * scale));
    canvas.getContext("2d")?.drawImage(picture, 0, 0, canvas.width, canvas.height);
    URL.revokeObjectURL(picture.src);
    return canvas.convertToBlob({ type: "image/png" });
  },
  async tex(figure, warn) {
    const { text, unknown } = asTikz(figure);
    if (unknown.length)
      warn(
        `pdflatex prints ? for ${unknown.slice(0, 8).join(" ")}. LuaLaTeX can print them, in a font that has them.`,
      );
    return new Blob([text], { type: "application/x-tex" });
  },
};
