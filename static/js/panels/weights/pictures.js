/** For images: w as a picture, and the picture of the point in hand. */

import { byId, element, setText, show } from "../../dom.js";
import { classesOf } from "../../scene/classes.js";
import { formatScore } from "../../text/numbers.js";
import { classTitle } from "../../text/words.js";
import { markAs, swatch } from "../../ui/class-marks.js";
import { slopesOf, slopesTowards } from "./coefficients.js";
import { inkPicture, inkRangeOf, weightPicture } from "./pixels.js";

/** @type {(result: Result, shape: Pair) => void} */
export function drawWeightPictures(result, shape) {
  const { scene, fit, pair } = result;
  const isLinear = scene.model.space === "linear";
  show(byId("weights-w"), isLinear && fit);
  show(byId("weights-by-class"), isLinear && !fit);
  let meaning = "Here w lies in another space than the pixels, so it has no picture.";
  if (isLinear && fit && pair) {
    const [negative, positive] = pair.map((classIndex) => classTitle(scene, classIndex));
    byId("weights-w-picture").replaceChildren(weightPicture(slopesOf(fit), shape));
    setText(byId("weights-w-positive"), `+ for ${positive}`);
    setText(byId("weights-w-negative"), `− for ${negative}`);
    meaning = `Each pixel has a weight. Ink on a + pixel speaks for ${positive}, and on a − pixel for ${negative}.`;
  } else if (isLinear) {
    const tiles = classesOf(scene).map((classIndex) => {
      const picture = weightPicture(slopesTowards(result, classIndex), shape, true);
      const name = element("span", { class: "name" }, swatch(classIndex), classTitle(scene, classIndex));
      return markAs(element("div", {}, element("div", { class: "framed" }, picture), name), classIndex);
    });
    byId("weights-by-class").replaceChildren(...tiles);
    const what = scene.model.strategy === "ovr" ? "Each class’s w." : "The mean w of each class’s machines.";
    meaning = `${what} Ink on a coloured pixel speaks for the class, and on a pale grey one against it.`;
  }
  setText(byId("weights-w-meaning"), meaning);
}

/** @type {(result: Result, shape: Pair, point: Point | undefined) => void} */
export function drawPointPicture(result, shape, point) {
  const { scene, fit } = result;
  const index = point ? result.indexOf(point) : -1;
  show(byId("weights-point"), index >= 0);
  if (!point || index < 0) return;
  markAs(byId("weights-point-picture"), point.classIndex).replaceChildren(
    inkPicture(point.at, shape, inkRangeOf(scene.points)),
  );
  setText(byId("weights-point-name"), `Point ${index + 1}`);
  const score = fit ? `, f = ${formatScore(fit.decision[index])}` : "";
  setText(byId("weights-point-class"), `class ${classTitle(scene, point.classIndex)}${score}`);
}

/** @type {(result: Result, shape: Pair) => void} so that the student can tell where more ink would count */
export function drawWeightsBesideDrawing({ scene, fit }, shape) {
  const pictures = fit && scene.model.space === "linear" ? [weightPicture(slopesOf(fit), shape)] : [];
  show(byId("weights-beside"), pictures.length);
  byId("weights-beside-picture").replaceChildren(...pictures);
}
