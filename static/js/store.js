/**
 * Holds all state, and is the only way to change it. Outside it are only caches, timers, gestures in progress,
 * and what the browser keeps in its own controls.
 */

import { fitToVisiblePoints, withOwnScales } from "./scene/auto-fit.js";
import { changedSettings, History } from "./scene/history.js";
import { isSameKind, taskOf } from "./scene/tasks.js";

/**
 * @typedef {object} Preferences
 * @property {"system" | "light" | "dark"} theme
 * @property {boolean} projector whether the page is presenting
 * @property {boolean} snap
 * @property {"C" | "lambda"} notation
 * @property {string[]} finished the lessons whose task has been done
 * @typedef {"add" | "spray" | "relabel" | "erase" | "probe"} Tool
 * @typedef {object} State
 * @property {Scene} scene
 * @property {Scene} userScene the latest scene outside a lesson
 * @property {PanelSettings} userPanelSettings the settings that go with `userScene`
 * @property {string | null} userPanel the panel that was open with `userScene`
 * @property {Partial<Record<Task, Setup>>} leftTasks the user's scene in each task, as it was when they last left it
 * @property {boolean} canEdit whether the host lets points be changed
 * @property {{recipe: Recipe, step?: unknown} | null} pendingRecipe a generated data set that has been requested
 * @property {View | null} automaticView the view that `bringIntoView` last set
 * @property {Record<string, object>} slices state that belongs to a single component (see `Store.slice`)
 * @property {Preferences} preferences
 * @property {Result | null} result the latest answer, with its scene. What is drawn is in shown-model.js.
 * @property {Failure | null} failure why the latest request has no answer
 * @property {import("./scene/projected.js").Projected | null} projected the latest Along w or principal axes
 * @property {View | null} projectedView the user's zoom in it
 * @property {Scene | null} unprojectable the latest scene for which Along w could not be worked out
 * @property {boolean} wasPlacingRefused whether the user tried to put a point where the view has no inputs
 * @property {"point" | "slice" | null} featureList whose features the companion lists, in front of any panel
 * @property {Result | Failure | null} pinnedAnswer the pinned model's result
 * @property {Pair[][] | null} userBoundary the boundary of a classifier passed in from a notebook
 * @property {number} formulaVersion counts changes to the parsed formulas (see scene/parsed-formulas.js)
 * @property {string | null} separatingMap a feature map that separates the points, when the space in use does not
 * @property {Tested | null} tested the test points to draw
 * @property {boolean} isSlow whether solving has taken long enough to show an indicator
 * @property {{width: number, height: number} | null} plotSize of the input plot, in CSS pixels
 * @property {number} styleVersion counts changes of theme, type size and screen density
 * @property {Tool} tool
 * @property {ClassIndex} classIndex the class of new points
 * @property {Row | null} probe the position chosen with the probe tool
 * @property {number | null} selected a point's id
 * @property {number | null} hovered a point's id
 * @property {boolean} isPlacing whether the next click moves the selected point
 * @property {boolean} isDragging
 * @property {"columns" | "split" | "stack" | "strip" | "tiny"} layout see layout.css
 * @property {"lesson" | "controls" | "view"} sheet which one the bottom sheet shows, on a small screen
 * @property {"plot" | "view" | null} enlarged
 * @property {boolean} showsAllControls whether all controls are shown under a lesson
 * @property {boolean} showsSide whether the side column is shown while presenting
 * @property {import("./shown-model.js").Layer[]} hiddenLayers what a presenter or a lesson hides
 * @property {string | null} panel the open panel
 * @property {PanelSettings} panelSettings
 * @property {number} openCount counts calls of `open`, each of which restarts a lesson
 * @property {Record<string, Overlay | null>} overlays what each panel draws on the plots while it is open
 * @property {Record<string, unknown> | null} findings the open panel's measurements of the current scene, for lessons
 * @property {{text: string} | null} notice a temporary message; a new object shows it again
 */

/**
 * @template T
 * @typedef {{readonly value: T, set: (change: Partial<T>) => void}} Slice
 */

/** @type {Preferences} */
export const DEFAULT_PREFERENCES = {
  theme: "system",
  projector: false,
  snap: false,
  notation: "C",
  finished: [],
};

/** Answers about points of another width, or in another task, cannot stand in until the new ones arrive. */
const NO_ANSWERS = { result: null, failure: null, pinnedAnswer: null, probe: null, tested: null };

/** The least time between text updates during a drag. It saves a layout on most frames. */
export const textPaceMs = () => 120;

export class Store {
  /** @type {((state: State) => void)[]} */
  #listeners = [];
  /** @type {((state: State) => void)[]} */
  #renderers = [];
  /** @type {((state: State, isAllPainted: boolean) => void)[]} */
  #afterRender = [];
  /** @type {Record<string, Record<string, Overlay | null>>} by panel and part */
  #overlayParts = {};
  #isFrameRequested = false;
  #isPaintDeferred = false;
  history = new History();

  /**
   * @param {Setup} setup
   * @param {Partial<State>} start initial state chosen by the host
   */
  constructor({ scene, panel, panelSettings }, start) {
    /** @type {State} */
    this.state = {
      scene,
      userScene: scene,
      userPanelSettings: panelSettings,
      userPanel: panel,
      leftTasks: {},
      canEdit: true,
      pendingRecipe: null,
      automaticView: null,
      slices: {},
      preferences: DEFAULT_PREFERENCES,
      result: null,
      failure: null,
      projected: null,
      projectedView: null,
      unprojectable: null,
      wasPlacingRefused: false,
      featureList: null,
      pinnedAnswer: null,
      userBoundary: null,
      formulaVersion: 0,
      separatingMap: null,
      tested: null,
      isSlow: false,
      plotSize: null,
      styleVersion: 0,
      tool: "add",
      classIndex: 1,
      probe: null,
      selected: null,
      hovered: null,
      isPlacing: false,
      isDragging: false,
      layout: "columns",
      sheet: "controls",
      enlarged: null,
      showsAllControls: false,
      showsSide: false,
      hiddenLayers: [],
      panel,
      panelSettings,
      openCount: 0,
      overlays: {},
      findings: null,
      notice: null,
      ...start,
    };
  }

  /** @param {Partial<State>} change */
  set(change) {
    // Clear the findings in the same update, so that no listener sees them with another scene or panel.
    const outdates = ["scene", "panel", "panelSettings"].some((key) => key in change);
    const { scene, panel, panelSettings } = { ...this.state, ...change };
    const own = !scene.lesson && { userScene: scene, userPanel: panel, userPanelSettings: panelSettings };
    const left = own && taskOf(scene) !== taskOf(this.state.userScene) && this.#leavingTask();
    this.state = { ...this.state, ...own, ...left, ...(outdates && { findings: null }), ...change };
    for (const listener of this.#listeners) listener(this.state);
    this.requestFrame();
  }

  #leavingTask() {
    const { leftTasks, userScene: scene, userPanelSettings: panelSettings } = this.state;
    return { leftTasks: { ...leftTasks, [taskOf(scene)]: { scene, panel: null, panelSettings } } };
  }

  /**
   * Changes the scene so that it can be undone. Edits in a row with the same `step` undo together.
   * @param {Partial<Scene>} change
   * @param {unknown} [step]
   */
  edit(change, step) {
    const scene = withOwnScales({ ...this.state.scene, ...change });
    this.history.record(this.state.scene, scene, step);
    this.#showScene(change.view ? scene : fitToVisiblePoints(scene, this.state.plotSize));
  }

  /**
   * Shows a link's or a lesson's scene, as an edit, so that Undo leads back to the user's own.
   * @param {Setup} setup
   * @param {{isOwnWork?: boolean}} [options] the user's own work, such as a file, does not count in `openCount`
   */
  open({ scene, panel, panelSettings, notation }, { isOwnWork = false } = {}) {
    const before = this.state;
    const { userPanel } = before;
    if (notation) this.setPreferences({ notation });
    this.set({ panel: null, selected: null, tool: "add", pendingRecipe: null, featureList: null });
    this.edit(scene);
    this.set({
      panel,
      panelSettings,
      openCount: this.state.openCount + (isOwnWork ? 0 : 1),
      ...(scene.lesson && { userPanel }),
    });
    this.history.recordPanel(before, { panel, panelSettings });
  }

  /**
   * Creates a slice of state for a single component, such as a table's sort order.
   * @template {object} T
   * @param {string} name
   * @param {T} initial
   * @returns {Slice<T>}
   */
  slice(name, initial) {
    const read = () => /** @type {T} */ (this.state.slices[name] ?? initial);
    return {
      get value() {
        return read();
      },
      set: (change) => this.set({ slices: { ...this.state.slices, [name]: { ...read(), ...change } } }),
    };
  }

  /**
   * Like `edit`, for what the user does in a panel, such as moving their line.
   * @param {Partial<PanelSettings>} change
   * @param {unknown} [step]
   * @param {string | null} [panel] to open with it
   */
  editPanel(change, step, panel = this.state.panel) {
    const { state } = this;
    const after = { panel, panelSettings: { ...state.panelSettings, ...change } };
    if (panel === state.panel && !changedSettings(state.panelSettings, after.panelSettings).length) return;
    this.history.record(state.scene, state.scene, step);
    this.history.recordPanel(state, after);
    this.set(after);
  }

  /** @param {Partial<PanelSettings>} change what is only a way of looking, such as the choice of chart, and no step to undo */
  setPanelSettings(change) {
    this.set({ panelSettings: { ...this.state.panelSettings, ...change } });
  }

  /**
   * @param {string} panel
   * @param {Overlay | null} overlay
   * @param {string} [part] a panel may draw several things, which come and go on their own
   */
  overlay(panel, overlay, part = "") {
    if ((this.#overlayParts[panel]?.[part] ?? null) === overlay) return;
    this.#overlayParts[panel] = { ...this.#overlayParts[panel], [part]: overlay };
    const parts = Object.values(this.#overlayParts[panel]).flatMap((each) => each ?? []);
    /** @type {Overlay["draw"]} */
    const draw = (painter, axes) => {
      for (const each of parts) each.draw(painter, axes);
    };
    const whole = parts.length ? Object.assign({}, ...parts, { draw }) : null;
    this.set({ overlays: { ...this.state.overlays, [panel]: whole } });
  }

  /**
   * Zooms or pans, without adding an undo step.
   * @param {View} view
   */
  setView(view) {
    this.set({
      scene: fitToVisiblePoints(withOwnScales({ ...this.state.scene, view }), this.state.plotSize),
    });
  }

  undo() {
    const { lesson } = this.state.scene;
    this.#restore(this.history.undo(this.state));
    if (lesson && !this.state.scene.lesson)
      this.notify("Your own points are back. Redo returns to the lesson.");
  }

  redo() {
    this.#restore(this.history.redo(this.state));
  }

  /** @param {Setup | null} setup */
  #restore(setup) {
    if (!setup) return;
    const { scene, panel, panelSettings } = setup;
    // The scene goes first, so that a lesson's panel is never taken for the user's own.
    this.#showScene(fitToVisiblePoints(scene, this.state.plotSize));
    this.set({ panel, panelSettings });
  }

  /** @param {Partial<Preferences>} change */
  setPreferences(change) {
    this.set({ preferences: { ...this.state.preferences, ...change } });
  }

  /** @param {string} text */
  notify(text) {
    this.set({ notice: { text } });
  }

  /**
   * Runs `react` at once whenever one of the values that `select` lists changes.
   * @param {(state: State) => unknown[]} select
   * @param {(state: State) => void} react
   */
  watch(select, react) {
    const listener = whenChanged(select, react);
    this.#listeners.push(listener);
    listener(this.state);
  }

  /**
   * Like `watch`, but at most once per animation frame. Use it for drawing.
   * @param {(state: State) => unknown[]} select
   * @param {(state: State) => void} paint
   * @param {() => number} [paceMs] the least time between paints during a drag
   */
  render(select, paint, paceMs = () => 0) {
    let paintedAt = 0;
    /** @type {unknown[] | null} */
    let painted = null;
    this.#renderers.push((state) => {
      const values = select(state);
      if (isSameList(painted, values)) return;
      if (state.isDragging && performance.now() - paintedAt < paceMs()) {
        this.#isPaintDeferred = true;
        return this.requestFrame();
      }
      [painted, paintedAt] = [values, performance.now()];
      paint(state);
    });
    this.requestFrame();
  }

  /**
   * Runs `report` at the end of each frame, with whether every view now shows the state. In a drag, some lag.
   * @param {(state: State, isAllPainted: boolean) => void} report
   */
  afterRender(report) {
    this.#afterRender.push(report);
    this.requestFrame();
  }

  requestFrame() {
    if (this.#isFrameRequested) return;
    this.#isFrameRequested = true;
    requestAnimationFrame(() => {
      this.#isFrameRequested = false;
      this.#isPaintDeferred = false;
      const before = this.state;
      for (const paint of this.#renderers) paint(this.state);
      // A renderer that changes the state leaves those before it behind, until the next frame.
      const isAllPainted = !this.#isPaintDeferred && this.state === before;
      for (const report of this.#afterRender) report(this.state, isAllPainted);
    });
  }

  /** @param {Scene} scene */
  #showScene(scene) {
    const { selected, hovered, isPlacing } = this.state;
    /** @param {number | null} id */
    const surviving = (id) => (id !== null && scene.points.some((point) => point.id === id) ? id : null);
    const kept = surviving(selected);
    this.set({
      ...(!isSameKind(scene, this.state.scene) && NO_ANSWERS),
      scene,
      selected: kept,
      hovered: surviving(hovered),
      isPlacing: isPlacing && kept !== null,
    });
  }
}

/** @type {(before: unknown[] | null, values: unknown[]) => boolean} */
const isSameList = (before, values) =>
  before?.length === values.length && before.every((value, index) => Object.is(value, values[index]));

/** @type {(select: (state: State) => unknown[], run: (state: State) => void) => (state: State) => void} */
function whenChanged(select, run) {
  /** @type {unknown[] | null} */
  let seen = null;
  return (state) => {
    const values = select(state);
    if (isSameList(seen, values)) return;
    seen = values;
    run(state);
  };
}
