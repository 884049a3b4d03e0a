/** Ties a panel's controls to the settings of the same name. */

import { inputById, radioGroup } from "../dom.js";
import { slider } from "./slider.js";

/**
 * @import {Limits} from "./number-field.js"
 * @typedef {keyof PanelSettings} Name
 */

/** @type {(store: Store, name: Name, set: (value: any) => void, fallback?: unknown) => void} `fallback` is shown when the setting is null */
const showSetting = (store, name, set, fallback) =>
  store.watch(
    (state) => [state.panelSettings[name]],
    (state) => set(state.panelSettings[name] ?? fallback),
  );

/** @type {(store: Store, name: Name) => void} */
export function settingBox(store, name) {
  const box = inputById(`setting-${name}`);
  box.addEventListener("change", () => store.editPanel({ [name]: box.checked }));
  showSetting(store, name, (value) => {
    box.checked = value;
  });
}

/** @type {(store: Store, name: Name, fallback?: string, alongside?: Partial<PanelSettings>) => void} */
export const settingRadios = (store, name, fallback, alongside) =>
  showSetting(
    store,
    name,
    radioGroup(`setting-${name}`, (value) => store.editPanel({ ...alongside, [name]: value })),
    fallback,
  );

/** @type {(store: Store, name: Name, limits: Limits & {digits?: number}, fallback?: number) => void} `digits` are shown of a worked-out value */
export function settingSlider(store, name, { digits, ...limits }, fallback) {
  const set = slider(`setting-${name}`, limits, (value, step) =>
    store.editPanel({ [name]: limits.isWhole ? Math.round(value) : value }, step),
  );
  showSetting(store, name, (value) => set(digits ? Number(value.toPrecision(digits)) : value), fallback);
}
