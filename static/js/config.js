/** What the host tells the page about itself. */

/**
 * @typedef {{label: string, scale: number, powers: [number, number][]}} Feature
 * @typedef {{title: string, formula: string, parameters: string[], hasBumps: boolean}} Kernel
 * @typedef {{range: [number, number] | null, is_whole: boolean, symbol: string}} Parameter
 * @typedef {Api<"DatasetEntry"> & {model: Partial<Model> | null}} Dataset
 * @typedef {{title: string, formula: string, curve: [number, number][]}} Loss
 * @typedef {{sign: ClassIndex, letter: string, glyph: string, outline: Pair[]}} ClassStyle see app/svm_playground/data/class_styles.py
 * @typedef {"boot" | "solve" | "later" | "script"} Stage when a part is downloaded
 * @typedef {object} Site a static site (see app/svm_playground/commands/site/build.py)
 * @property {string} assets
 * @property {Record<string, {path: string, bytes: number, stage: Stage}>} parts the downloads that make up its Python runtime
 * @property {string[]} prepared the precomputed files under `assets`
 * @property {string[]} pointerRoutes
 * @property {boolean} isScorm whether it is a SCORM package
 * @property {string | null} scored the one assignment whose score such a package reports
 * @typedef {object} Config
 * @property {string} root
 * @property {{full: string, frame: string, homework: string}} pages
 * @property {Site | null} site null with a server
 * @property {boolean} isEmbedded
 * @property {string[]} linkWords the query parameters that make a URL a link to a scene
 * @property {number} deadline seconds
 * @property {number} maxPoints
 * @property {number} maxWidth the most features of a point
 * @property {number} maxNumbers the most of points × features
 * @property {number} maxBytes
 * @property {Record<string, Parameter>} parameters the model's
 * @property {ClassStyle[]} classes in rising order
 * @property {Pair} markSizes the minimum and maximum, as multiples of the default radius
 * @property {Record<string, Dataset>} datasets
 * @property {Record<string, Feature[]>} featureMaps
 * @property {Record<string, Kernel>} kernels
 * @property {Record<string, string>} readyKernels formulas to start from, by title
 * @property {number} maxFeatures
 * @property {Record<string, Loss>} losses
 * @property {Record<string, Omit<Loss, "curve">>} regressionLosses
 * @property {[number, number][]} ramp the ramp loss against y·f
 * @property {Record<string, {title: string, is_docked: boolean, needs_plane: boolean, needs_pair: boolean, tasks: Task[], formulations: string[]}>} panels
 * @property {{answerLayers: string[], size: Pair, lengths: Pair}} figure see app/svm_playground/pages/figure_options.py
 * @property {boolean} [isInNotebook]
 * @property {number} mostWritten the most points for which the dual is written out or set by hand
 * @property {PanelSettings} panelSettings their defaults
 * @property {Record<string, string>} sinceVersion2 see app/svm_playground/schema/panels.py
 * @property {number[]} probabilityLevels those that are traced for each class
 * @property {number} maxFolds
 * @property {number} maxGridSide
 * @property {{format: string, version: number, points: Pair[], labels: ClassIndex[], model: any, view: Rectangle}} scene the default scene
 * @property {Record<Task, {title: string, scene: any}>} tasks each with its opening scene
 * @property {Record<string, {title: string, isShare: boolean}>} facts those that a lesson's task may name
 * @property {Pick<Api<"LessonEntry">, "name" | "title">[]} lessons
 * @property {Api<"AssignmentEntry">[]} assignments
 */

/** @type {Config} */
export const config = JSON.parse(document.getElementById("config")?.textContent ?? "");
