/** A figure as SVG, which needs no outside font, style or picture. */

import { isClosed, PIXELS_PER_CM, rounded } from "./description.js";

/** @import {Figure, Group, Paint, Path, Shape} from "./description.js" */

const FONTS = {
  words: "Inter, Helvetica, Arial, sans-serif",
  maths: "STIX Two Text, Times New Roman, serif",
};

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>]/g, (each) => `&#${each.charCodeAt(0)};`);

/** @param {Path} path */
function pathData(path) {
  if (Array.isArray(path)) return `M${path.join(" ")}${isClosed(path) ? "z" : ""}`;
  const { centre, radius } = path;
  const half = (/** @type {number} */ way) => `a${radius},${radius} 0 1 1 ${2 * way * radius},0`;
  return `M${rounded(centre[0] + radius)},${centre[1]}${half(-1)}${half(1)}z`;
}

/** @type {(property: string, paint: Paint) => string} */
const painted = (property, { colour, opacity }) =>
  `${property}="#${colour.map((part) => Math.round(part).toString(16).padStart(2, "0")).join("")}"${opacity < 1 ? ` opacity="${opacity}"` : ""}`;

/** @param {Shape} shape */
function shapeMarkup(shape) {
  if (shape.kind === "text") {
    const { at, size, anchor, angle, isBold, isMaths } = shape;
    // Few fonts have the maths alphabet, while all have italics.
    const text = escaped(shape.text).replace(
      /[\u{1d434}-\u{1d467}]+/gu,
      (letters) => `<tspan font-style="italic">${letters.normalize("NFKC")}</tspan>`,
    );
    const attributes = [
      angle && ` transform="rotate(${angle} ${at})"`,
      isBold && ' font-weight="bold"',
      isMaths && ` font-family="${FONTS.maths}"`,
    ];
    return `<text x="${at[0]}" y="${at[1]}" font-size="${size}" text-anchor="${anchor}" ${painted("fill", shape)}${attributes.filter(Boolean).join("")}>${text}</text>`;
  }
  const start = `<path d="${shape.paths.map(pathData).join("")}"`;
  if (shape.kind === "fill")
    return `${start} ${painted("fill", shape)}${shape.isEvenOdd ? ' fill-rule="evenodd"' : ""}/>`;
  const attributes = [
    shape.dash.length && ` stroke-dasharray="${shape.dash}"`,
    shape.isRound && ' stroke-linecap="round"',
  ];
  return `${start} fill="none" ${painted("stroke", shape)} stroke-width="${shape.width}"${attributes.filter(Boolean).join("")}/>`;
}

/** @param {Figure} figure */
export function asSvg({ width, height, groups }) {
  const clips = [...new Set(groups.flatMap(({ clip }) => (clip ? [clip] : [])))];
  // Hash the content into the ids, so that two figures in one web page do not clash.
  const prefix = `svm-${[...JSON.stringify(groups)].reduce((hash, each) => (Math.imul(hash, 31) + each.charCodeAt(0)) >>> 0, 0).toString(36)}`;
  /** @type {(group: Group, index: number) => string} */
  const groupMarkup = ({ layers, clip, shapes, copies }, index) => {
    const drawn = shapes.map(shapeMarkup).join("\n");
    const uses = copies?.map(([x, y]) => `<use xlink:href="#${prefix}-${index}" x="${x}" y="${y}"/>`);
    const content = uses ? `<defs><g id="${prefix}-${index}">${drawn}</g></defs>\n${uses.join("\n")}` : drawn;
    return `<g class="${layers.join(" ")}"${clip ? ` clip-path="url(#${prefix}-clip-${clips.indexOf(clip)})"` : ""}>\n${content}\n</g>`;
  };
  const [across, down] = [width, height].map((length) => rounded(length / PIXELS_PER_CM));
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="${across}cm" height="${down}cm" viewBox="0 0 ${width} ${height}" role="img" font-family="${FONTS.words}" stroke-linejoin="round">`,
    "<title>A support vector machine</title>",
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    ...clips.map(
      (clip, index) =>
        `<clipPath id="${prefix}-clip-${index}"><path clip-rule="evenodd" d="${clip.map(pathData).join("")}"/></clipPath>`,
    ),
    ...groups.map(groupMarkup),
    "</svg>\n",
  ].join("\n");
}
