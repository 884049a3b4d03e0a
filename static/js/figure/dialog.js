/** The figure's part of the export dialog: its choices, its preview and its files. */

import { config } from "../config.js";
import { download } from "../data/download.js";
import { buttonById, byId, find, inputById, menuById, radioGroup, show } from "../dom.js";
import { NumberField } from "../ui/number-field.js";
import { captureFigure, drawablePanel, drawableView } from "./capture.js";
import { FILES } from "./files.js";

/** @import {FigureOptions} from "./capture.js" */

const WAITING = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 320 180"><text x="160" y="94" text-anchor="middle" font-family="sans-serif" font-size="9" fill="gray">Drawing…</text></svg>',
)}`;

/** @type {(store: Store, report: (text: string) => void) => void} */
export function mountFigureChoices(store, report) {
  const { size, lengths, answerLayers } = config.figure;
  /** @type {FigureOptions} */
  const defaults = { views: "both", width: size[0], height: size[1], grey: false, hide: [] };
  const [options, preview] = [store.slice("figure", defaults), find("#export-preview", HTMLImageElement)];
  const boxes = [...byId("figure-layers").querySelectorAll("input")];
  /** @type {Promise<import("./description.js").Figure | null>} */
  let made = Promise.resolve(null);

  /** @param {Partial<FigureOptions>} [change] */
  const remake = (change = {}) => {
    options.set(change);
    const wanted = options.value;
    for (const box of boxes) box.checked = !wanted.hide.includes(box.value);
    const hasPanel = drawablePanel(store.state) !== null;
    show(byId("figure-gap"), hasPanel && wanted.views === "both" && wanted.hide.includes("panel"));
    preview.ariaBusy = "true";
    const capture = async () => {
      if (wanted !== options.value) return null;
      const figure = await captureFigure(store, wanted);
      URL.revokeObjectURL(preview.src);
      preview.src = URL.createObjectURL(await FILES.svg(figure, report));
      preview.ariaBusy = String(wanted !== options.value);
      return figure;
    };
    // Catch the error, so that later captures in the chain still run.
    made = made.then(capture).catch((error) => {
      report(`The figure could not be drawn. ${error.message}`);
      preview.ariaBusy = "false";
      return null;
    });
  };

  const fields = /** @type {const} */ (["width", "height"]).map(
    (side) =>
      new NumberField(inputById(`figure-${side}`), { min: lengths[0], max: lengths[1] }, (length) => {
        menuById("figure-shape").value = "";
        remake({ [side]: length });
      }),
  );
  for (const [side, field] of fields.entries()) field.set(size[side]);
  menuById("figure-shape").addEventListener("change", () => {
    const [width, height] = menuById("figure-shape").value.split("x").map(Number);
    for (const [side, field] of fields.entries()) field.set([width, height][side]);
    remake({ width, height });
  });
  radioGroup("figure-views", (/** @type {FigureOptions["views"]} */ views) => remake({ views }));
  inputById("figure-grey").addEventListener("change", () =>
    remake({ grey: inputById("figure-grey").checked }),
  );
  byId("figure-layers").addEventListener("change", () =>
    remake({ hide: boxes.filter((box) => !box.checked).map((box) => box.value) }),
  );
  buttonById("points-alone").addEventListener("click", () => remake({ hide: answerLayers }));
  buttonById("every-layer").addEventListener("click", () => remake({ hide: [] }));
  buttonById("export-button").addEventListener("click", () => {
    const { panel } = store.state;
    show(byId("figure-views"), drawableView(store.state));
    show(byId("figure-no-chart"), panel && !drawableView(store.state));
    preview.src = WAITING;
    remake();
  });
  for (const [extension, make] of Object.entries(FILES))
    find(`[data-file="svm.${extension}"]`, HTMLButtonElement).addEventListener("click", async () => {
      const figure = await made;
      if (figure) download(`svm.${extension}`, await make(figure, report));
    });

  /** Called by `svm-playground figure`, which loads this page in an iframe. */
  Reflect.set(
    window,
    "svmFigure",
    async (/** @type {FigureOptions} */ wanted, /** @type {string} */ extension) => {
      /** @type {string[]} */
      const warnings = [];
      if (wanted.views === "companion" && !drawableView(store.state))
        throw new Error(
          "This link has no second view that a figure can show. Open a panel with a chart, or a space.",
        );
      const figure = await captureFigure(store, wanted);
      const file = await FILES[extension](figure, (text) => warnings.push(text));
      if (store.state.failure) throw new Error(store.state.failure.message);
      return { file, warnings: [...figure.caveats, ...warnings] };
    },
  );
}
