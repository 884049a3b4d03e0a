/** What the server tells the page about itself. */

/**
 * @typedef {{label: string, scale: number, powers: [number, number][]}} Feature
 * @typedef {{title: string, formula: string, parameters: string[]}} Kernel
 * @typedef {{name: string, title: string, kind: "generated" | "real", size: number, noise: number, credit?: string, choice?: Record<string, string>}} Dataset
 * @typedef {object} Config
 * @property {string} root
 * @property {boolean} isEmbedded
 * @property {string[]} linkWords those that make an address a link to a scene
 * @property {number} deadline seconds
 * @property {number} maxPoints
 * @property {number} maxBytes
 * @property {number} maxDegree
 * @property {Record<string, Dataset>} datasets
 * @property {Record<string, Feature[]>} featureMaps
 * @property {Record<string, Kernel>} kernels
 */

/** @type {Config} */
export const config = JSON.parse(document.getElementById("config")?.textContent ?? "");
