/** Finding and building elements. */

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [root]
 * @returns {T}
 */
export function find(selector, type, root = document) {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} at ${selector}`);
  return found;
}

/** @param {string} id */
export const byId = (id) => find(`#${id}`, HTMLElement);

/** @param {string} id */
export const buttonById = (id) => find(`#${id}`, HTMLButtonElement);

/** @param {string} id */
export const inputById = (id) => find(`#${id}`, HTMLInputElement);

/** @param {string} id */
export const menuById = (id) => find(`#${id}`, HTMLSelectElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string>} [attributes]
 * @param {...(Node | string)} children
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/**
 * Skips the write when nothing changes, which saves a layout on most frames.
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Only for markup from the API, which has escaped any HTML that an author wrote.
 * @type {(node: Element, html: string) => void}
 */
export function setMarkup(node, html) {
  node.innerHTML = html;
  // The content security policy forbids style attributes in markup.
  for (const styled of node.querySelectorAll("[data-look]"))
    if (styled instanceof HTMLElement || styled instanceof MathMLElement)
      styled.style.cssText = styled.dataset.look ?? "";
}

/** @type {(node: HTMLElement, isShown: unknown) => void} */
export function show(node, isShown) {
  if (node.hidden !== !isShown) node.hidden = !isShown;
}

/**
 * Connects the radio buttons of one name, and returns the function that sets them.
 * @template {string} T
 * @param {string} name
 * @param {(value: T) => void} onChange
 * @returns {(value: T) => void}
 */
export function radioGroup(name, onChange) {
  const radios = [...document.getElementsByName(name)].filter((node) => node instanceof HTMLInputElement);
  for (const radio of radios)
    radio.addEventListener("change", () => onChange(/** @type {T} */ (radio.value)));
  return (value) => {
    for (const radio of radios) radio.checked = radio.value === value;
  };
}

/** @type {(menu: HTMLSelectElement, options: [value: string, text: string][], chosen?: string | null) => void} */
export function setOptions(menu, options, chosen) {
  // Replacing the options would close a menu that is open.
  if (
    JSON.stringify([...menu.options].map(({ value, textContent }) => [value, textContent])) !==
    JSON.stringify(options)
  )
    menu.replaceChildren(...options.map(([value, text]) => element("option", { value }, text)));
  if (options.some(([value]) => value === chosen)) menu.value = chosen ?? "";
}

/** The root font size, as a multiple of the default 16 px. */
export const fontScale = () => Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;

export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @type {(name: string, content: Blob) => void} */
export function saveFile(name, content) {
  const href = URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {(node: Element, name: string) => void} a column's name, which may wrap after an underscore */
export function setName(node, name) {
  if (node.textContent !== name)
    node.replaceChildren(
      ...name.split(/(?<=_)/).flatMap((part, index) => (index ? [element("wbr"), part] : part)),
    );
}
