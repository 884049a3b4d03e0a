/** Undo and redo. Scenes share their unchanged parts, so a step costs little. */

/**
 * @typedef {Pick<Setup, "panel" | "panelSettings">} PanelSetup
 * @typedef {object} Entry
 * @property {Scene} scene
 * @property {boolean} movedView
 * @property {{panel: string | null, settings: Partial<PanelSettings>}} [changed] the settings that the step changed, and the panel that was open
 */

const DEPTH = 200;

/** @type {(settings: PanelSettings, names: string[]) => Partial<PanelSettings>} */
const picked = (settings, names) =>
  Object.fromEntries(names.map((name) => [name, settings[/** @type {keyof PanelSettings} */ (name)]]));

/** @type {(before: PanelSettings, after: PanelSettings) => string[]} */
export const changedSettings = (before, after) =>
  Object.keys({ ...before, ...after }).filter(
    (name) => JSON.stringify(picked(before, [name])) !== JSON.stringify(picked(after, [name])),
  );

export class History {
  /** @type {(Entry | null)[]} null marks the start of a lesson's step, where Undo stops */
  #past = [];
  /** @type {(Entry | null)[]} */
  #future = [];
  /** @type {unknown} */
  #openStep;

  get canUndo() {
    return Boolean(this.#past.at(-1));
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /**
   * @param {Scene} before
   * @param {Scene} after
   * @param {unknown} step
   */
  record(before, after, step) {
    const isSameStep = step !== undefined && step === this.#openStep && this.canUndo;
    [this.#openStep, this.#future] = [step, []];
    const isElsewhere = before.lesson !== after.lesson || before.lesson_step !== after.lesson_step;
    if (before.lesson && after.lesson && isElsewhere) {
      this.#past = [...this.#past.filter((entry) => entry && !entry.scene.lesson), null];
      return;
    }
    // Once the lessons are left, Undo must reach the user's own work again.
    if (before.lesson && !after.lesson) this.#past = this.#past.filter(Boolean);
    if (!isSameStep) this.#past.push({ scene: before, movedView: before.view !== after.view });
    if (this.#past.length > DEPTH) this.#past.shift();
    const open = this.#past.at(-1);
    if (open) open.movedView ||= before.on_line !== after.on_line;
  }

  /**
   * Adds a change of the panel, or of its settings, to the step just recorded.
   * @param {PanelSetup} before
   * @param {PanelSetup} after
   */
  recordPanel(before, after) {
    const [open, names] = [this.#past.at(-1), changedSettings(before.panelSettings, after.panelSettings)];
    if (!open || (!names.length && before.panel === after.panel)) return;
    const settings = { ...picked(before.panelSettings, names), ...open.changed?.settings };
    open.changed = { panel: (open.changed ?? before).panel, settings };
  }

  /** @param {Setup} current */
  undo(current) {
    return this.#travel(current, this.#past, this.#future);
  }

  /** @param {Setup} current */
  redo(current) {
    return this.#travel(current, this.#future, this.#past);
  }

  /**
   * @param {Setup} current
   * @param {(Entry | null)[]} from
   * @param {(Entry | null)[]} to
   * @returns {Setup | null}
   */
  #travel({ scene, panel, panelSettings }, from, to) {
    const entry = from.at(-1) && from.pop();
    if (!entry) return null;
    const { movedView, changed } = entry;
    this.#openStep = undefined;
    to.push({
      scene,
      movedView,
      changed: changed && { panel, settings: picked(panelSettings, Object.keys(changed.settings)) },
    });
    return {
      // Keep the user's zoom, unless the step itself changed the view.
      scene: movedView ? entry.scene : { ...entry.scene, view: scene.view },
      panel: changed ? changed.panel : panel,
      panelSettings: changed ? { ...panelSettings, ...changed.settings } : panelSettings,
    };
  }
}
