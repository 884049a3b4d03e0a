/** The page that `svm-playground figure` opens in a browser. It posts back the file, or an error message. */

const iframe = /** @type {HTMLIFrameElement} */ (document.querySelector("iframe"));
const { wishes, ending } = JSON.parse(iframe.dataset.errand ?? "");

/** @type {(body: Blob | null, said: string) => Promise<unknown>} */
const answer = (body, said) =>
  fetch(`${location.pathname}?${new URLSearchParams({ said })}`, { method: "POST", body });

try {
  const maker = () => Reflect.get(iframe.contentWindow ?? {}, "svmFigure");
  while (!maker()) await new Promise((resolve) => setTimeout(resolve, 50));
  await iframe.contentDocument?.fonts.ready;
  const { file, warnings } = await maker()(wishes, ending);
  await answer(file, warnings.join(" "));
} catch (error) {
  await answer(null, /** @type {Error} */ (error).message);
}

export {};
