/** The page that `svm-playground figure` opens in a browser. It posts back the file, or an error message. */

const iiframe = /** @type {HTMLIFrameElement} */ (document.querySelector("iframe"));
const { options, ending } = JSON.parse(iiframe.dataset.job ?? "");

/** @type {(body: Blob | null, message: string) => Promise<unknown>} */
const answer = (body, message) =>
  fetch(`${location.pathname}?${new URLSearchParams({ message })}`, { method: "POST", body });

try {
  const maker = () => Reflect.get(iiframe.contentWindow ?? {}, "svmFigure");
  while (!maker()) await new Promise((resolve) => setTimeout(resolve, 50));
  await iiframe.contentDocument?.fonts.ready;
  const { file, warnings } = await maker()(options, ending);
  await answer(file, warnings.join(" "));
} catch (error) {
  await answer(null, /** @type {Error} */ (error).message);
}

export {};
