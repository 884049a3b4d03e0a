/** What the server tells the page about itself. */

/**
 * @typedef {{label: string, scale: number, powers: [number, number][]}} Feature
 * @typedef {{title: string, formula: string, parameters: string[]}} Kernel
 * @typedef {object} Config
 * @property {string} root
 * @property {number} deadline seconds
 * @property {number} maxPoints
 * @property {number} maxDegree
 * @property {Record<string, Feature[]>} featureMaps
 * @property {Record<string, Kernel>} kernels
 */

/** @type {Config} */
export const config = JSON.parse(document.getElementById("config")?.textContent ?? "");
