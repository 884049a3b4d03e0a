/** A figure as TikZ. The one file compiles alone, and can be \input in any document that loads tikz. */

import { isClosed, PIXELS_PER_CM, rounded } from "./description.js";
import { asTex } from "./tex-text.js";

/** @import {Figure, Group, Path, Shape} from "./description.js" */

const POINTS_PER_CM = 28.4528;
/** TeX's fonts come in a few sizes, and the small ones are wide. So all text is set in this one, and scaled. */
const TYPE_SIZE = 10;
/** How much wider than on the page a text may be before it is squeezed. */
const SPARE_EMS = 0.2;
const ANCHORS = { start: "base west", middle: "base", end: "base east" };

/** @param {number} pixels */
const points = (pixels) => `${rounded((pixels * POINTS_PER_CM) / PIXELS_PER_CM)}pt`;

/** @type {(items: string[], between: string) => string} TeX refuses a very long line */
const wrapped = (items, between) =>
  items.map((item, index) => (index && index % 8 === 0 ? `%\n  ${item}` : item)).join(between);

/** @param {Path} path */
function pathCode(path) {
  if (!Array.isArray(path)) return `(${path.centre}) circle[radius=${points(path.radius)}]`;
  const positions = path.map((at) => `(${at})`);
  return wrapped(isClosed(path) ? positions.with(-1, "cycle") : positions, "--");
}

/** @type {(shape: Shape, onUnknown: (character: string) => void) => string} */
function shapeCode(shape, onUnknown) {
  const [red, green, blue] = shape.colour.map(Math.round);
  const colourOptions = [
    `color={rgb,255:red,${red};green,${green};blue,${blue}}`,
    shape.opacity < 1 && `opacity=${shape.opacity}`,
  ];
  const options = (/** @type {unknown[]} */ more) =>
    `[${[...colourOptions, ...more].filter(Boolean).join(",")}]`;
  if (shape.kind === "text") {
    const { at, size, width, anchor, angle, isBold, isMaths } = shape;
    const font = `font=\\${isMaths ? "rm" : "sf"}family${isBold ? "\\bfseries" : ""}`;
    const scale = ((size * POINTS_PER_CM) / PIXELS_PER_CM / TYPE_SIZE).toFixed(3);
    const placing = [`anchor=${ANCHORS[anchor]}`, `scale=${scale}`, angle && `rotate=${-angle}`];
    const room = `${rounded(TYPE_SIZE * (width / size + SPARE_EMS))}pt`;
    return `\\node${options([...placing, font])} at (${at}) {\\svmFit{${room}}{${asTex(shape.text, onUnknown)}}};`;
  }
  const paths = shape.paths.map(pathCode).join("\n  ");
  if (shape.kind === "fill") return `\\fill${options([shape.isEvenOdd && "even odd rule"])} ${paths};`;
  const pattern = [...shape.dash, ...shape.dash].map(
    (length, at) => `${at % 2 ? "off" : "on"} ${points(length)}`,
  );
  const dash = pattern.length && `dash pattern=${pattern.join(" ")}`;
  return `\\draw${options([`line width=${points(shape.width)}`, dash, shape.isRound && "line cap=round"])} ${paths};`;
}

/** @type {(figure: Figure) => {text: string, unknown: string[]}} `unknown` lists the characters that pdflatex prints as ? */
export function asTikz({ width, height, groups }) {
  /** @type {Set<string>} */
  const unknown = new Set();
  /** @param {Group} group */
  const groupCode = ({ layers, clip, shapes, copies }) => {
    const drawn = shapes.map((shape) => shapeCode(shape, (character) => unknown.add(character)));
    const positions =
      copies &&
      wrapped(
        copies.map((at) => at.join("/")),
        ",",
      );
    return [
      `\\begin{scope} % ${layers.join(", ")}`,
      ...(clip ? [`\\pgfseteorule\\clip ${clip.map(pathCode).join("\n  ")};\\pgfsetnonzerorule`] : []),
      ...(positions
        ? [
            `\\foreach \\svmX/\\svmY in {${positions}} {\\begin{scope}[shift={(\\svmX,\\svmY)}]`,
            ...drawn,
            "\\end{scope}}",
          ]
        : drawn),
      "\\end{scope}",
    ].join("\n");
  };
  const [across, down] = [width, height].map((length) => `${rounded(length / PIXELS_PER_CM)}cm`);
  const unit = `${(POINTS_PER_CM / PIXELS_PER_CM).toFixed(5)}pt`;
  const text = String.raw`% Compile this file alone, or \input it after \usepackage{tikz}.
% LaTeX makes \@nodocument harmless once a document has begun.
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\svmBefore{}\def\svmAfter{}%
\else
  \def\svmBefore{\documentclass{article}\usepackage[papersize={${across},${down}},margin=0pt]{geometry}%
    \usepackage{tikz}\pagestyle{empty}\begin{document}\noindent}\def\svmAfter{\end{document}}%
\fi
\svmBefore
\begin{tikzpicture}[x=${unit},y=-${unit},line join=round,inner sep=0pt,outer sep=0pt]
\def\svmFit#1#2{\fontsize{${TYPE_SIZE}}{${TYPE_SIZE}}\selectfont\setbox0\hbox{#2}%
  \ifdim\wd0>#1\resizebox{#1}{\height}{\box0}\else\box0\fi}
\useasboundingbox (0,0.1) rectangle (${rounded(width - 0.1)},${height});
\fill[white] (0,0) rectangle (${width},${height});
${groups.map(groupCode).join("\n")}
\end{tikzpicture}%
\svmAfter
`;
  return { text, unknown: [...unknown] };
}
