/** Opening a file. The scene changes only once the file has been read in full. */

import { Failure, post, send } from "../api/client.js";
import { Latest } from "../api/latest.js";
import { config } from "../config.js";
import { buttonById, byId, find, setText, show } from "../dom.js";
import { isWithin } from "../scene/auto-fit.js";
import { offeredClasses } from "../scene/classes.js";
import { setupFromDocument } from "../scene/document.js";
import { fitView } from "../scene/edits.js";
import { pointsFrom } from "../scene/scene.js";
import { enclosing } from "../scene/view.js";
import { classTitle } from "../text/words.js";
import { ColumnChooser } from "./column-chooser.js";
import { resetFor } from "./new-points.js";
import { fillCard, summaryOf } from "./source-card.js";

/**
 * @import {Choices, Query} from "./column-chooser.js"
 * @typedef {{content: Blob, title: string, credit?: string}} Source
 * @typedef {{source: Source, choices: Choices, token: unknown}} Opened `token` is the `names` or `test` object that the import put in the scene
 */

export class Importer {
  #store;
  #dialog = find("#import", HTMLDialogElement);
  #chooser;
  #latest = new Latest();
  /**
   * The file being opened, and those that the scene's points and its test points came from.
   * After other training columns are chosen, the test file is pending until it is read again, in the same undo `step`.
   * @type {Slice<{source?: Source, isTest?: boolean, training?: Opened, test?: Opened, isTestPending?: boolean, step?: object}>}
   */
  #files;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    this.#chooser = new ColumnChooser(store);
    this.#files = store.slice("import", {});
    for (const isTest of [false, true]) {
      const prefix = isTest ? "test-" : "";
      const opened = () => this.#files.value[isTest ? "test" : "training"];
      buttonById(`open-${prefix}file`).addEventListener("click", () => {
        this.#files.set({ isTest });
        this.#ask(null, "");
      });
      buttonById(`${prefix}rechoose`).addEventListener("click", () => {
        this.#files.set({ source: opened()?.source, isTest });
        this.#ask(opened()?.choices ?? null, "");
      });
      // Each import creates a new `names` or `test` object, so identity tells which file is loaded, even after Undo.
      store.watch(
        ({ scene }) => [opened(), scene.names, scene.test],
        ({ scene }) => show(byId(`${prefix}source`), (isTest ? scene.test : scene.names) === opened()?.token),
      );
    }
    buttonById("use-choice").addEventListener("click", () => {
      const { source } = this.#files.value;
      if (source) this.open(source, this.#chooser.query, true);
    });
    this.#dialog.addEventListener("close", () => {
      if (this.#dialog.open) return;
      this.#latest.drop();
      const { step, isTestPending } = this.#files.value;
      if (step && isTestPending)
        store.notify("The test points are set aside until you choose columns that their file has too.");
      this.#files.set({ isTest: false, step: undefined });
      this.#dialog.classList.remove("is-working");
    });
    // A slow import must not replace what was chosen after it.
    store.watch(
      (state) => [state.pendingRecipe, state.openCount],
      ({ pendingRecipe }) => (pendingRecipe || !this.#dialog.open) && this.#latest.drop(),
    );
  }

  /** The name of the file or the real set that the scene's points came from. */
  get title() {
    const { training } = this.#files.value;
    return training?.token === this.#store.state.scene.names ? training.source.title : undefined;
  }

  /** @param {string} name */
  async openRealSet(name) {
    const { title, credit, choice } = config.datasets[name];
    const text = await this.#latest.only(send(`datasets/${name}.csv`));
    if (text instanceof Failure) this.#store.notify(`The data set could not be loaded. ${text.message}`);
    else await this.open({ content: new Blob([text]), title, credit }, choice);
  }

  /**
   * @param {Source} source
   * @param {Query} [query]
   * @param {boolean} [isAnswer] whether the user chose it in the dialog
   */
  async open(source, query = {}, isAnswer = false) {
    this.#files.set({ source });
    this.#latest.drop();
    const isTooLarge = source.content.size > config.maxBytes;
    this.#dialog.classList.toggle("is-working", !isTooLarge);
    if (isTooLarge)
      return this.#ask(
        null,
        `${source.title} is over ${config.maxBytes / 1e6} MB. Save a smaller part of it.`,
      );
    const { isTest } = this.#files.value;
    const fields = Object.entries(isTest ? { ...this.#likeTraining(), ...query } : query);
    const words = new URLSearchParams(
      fields.flatMap(([name, value]) => (value == null ? [] : [[name, value]])),
    );
    const reply = await this.#latest.only((signal) => post(`import?${words}`, source.content, signal));
    this.#dialog.classList.remove("is-working");
    if (!(reply instanceof Failure))
      return isTest ? this.#adoptTest(source, reply) : this.#adopt(source, reply);

    const { field, reason = reply.message, choices } = reply.reply;
    const isAboutDecimal = field === "decimal";
    // Default to all classes, which is what most people want.
    if (choices?.suggested && !isAnswer) choices.suggested.classes = "all";
    if (isAnswer && this.#dialog.open && !isAboutDecimal) setText(byId("import-error"), reply.message);
    else if (choices?.suggested)
      this.#ask(
        choices,
        isAboutDecimal || isTest || field === "weight" ? sentence(reason) : "",
        isAboutDecimal,
      );
    else this.#ask(null, field === "file" ? `${source.title} ${reason}` : reason);
  }

  /** @returns {Query} the training set's columns and classes, which a test set must have too */
  #likeTraining() {
    const [{ scene }, { training }] = [this.#store.state, this.#files.value];
    const chosen = training?.token === scene.names ? training.choices.suggested : null;
    const { x1, x2, label, decimal } =
      chosen ?? /** @type {Query} */ ({ x1: scene.names.x1, x2: scene.names.x2 });
    const known = offeredClasses(scene).map((classIndex) => classTitle(scene, classIndex));
    return { x1, x2, label, decimal, weight: "", known: known.join("\n") };
  }

  /**
   * @param {Choices | null} choices null to ask for a file
   * @param {string} problem
   */
  #ask(choices, problem, asksForDecimal = false) {
    show(byId("import-start"), !choices);
    show(byId("import-choices"), choices);
    const { isTest = false } = this.#files.value;
    if (choices) this.#chooser.present(choices, isTest, asksForDecimal);
    const titles = choices
      ? ["Choose columns and classes", "Choose the test file’s columns"]
      : ["Use your own data", "Use your own test points"];
    setText(byId("import-title"), titles[Number(isTest)]);
    show(byId("import-test-note"), isTest && !choices);
    setText(byId("import-error"), problem);
    if (!this.#dialog.open) this.#dialog.showModal();
    else if (choices) byId("choose-x1").focus();
  }

  /**
   * @param {Source} source
   * @param {any} reply
   */
  #adopt(source, reply) {
    const store = this.#store;
    const [{ training: before, test, isTestPending }, present] = [this.#files.value, store.state.scene];
    const isSameFile = before?.source === source && before.token === present.names;
    /** @param {(keyof Query)[]} fields */
    const keeps = (fields) =>
      isSameFile &&
      fields.every((field) => before.choices.suggested?.[field] === reply.choices.suggested?.[field]);
    const keepsClasses = keeps(["label", "classes", "positive", "negative"]);
    const keepsTest = keepsClasses && keeps(["x1", "x2", "decimal"]);
    const rereadsTest =
      isSameFile && test && (test.token === present.test ? !keepsTest : !present.test && isTestPending);
    const step = {};
    if (reply.scene) store.open(setupFromDocument(reply.scene), { isOwnWork: true });
    else {
      const rest = resetFor(present, reply.points[0].length);
      const model = keepsClasses ? present.model : rest.model;
      const { class_weight } = reply;
      store.edit(
        {
          ...rest,
          ...sceneOf(reply),
          model: class_weight && !isSameFile ? { ...model, class_weight } : model,
          test: keepsTest ? present.test : null,
          lesson: null,
        },
        step,
      );
    }
    const { scene } = store.state;
    this.#files.set({
      training: reply.choices && { source, choices: reply.choices, token: scene.names },
      isTestPending: Boolean(rereadsTest),
    });
    fillCard("source", source, reply);
    if (rereadsTest) {
      this.#files.set({ isTest: true, step });
      this.open(test.source, counterparts(before.choices, test.choices, reply.columns));
      return;
    }
    this.#dialog.close();
    const loss =
      present.test && !scene.test ? " The test points belonged to the earlier data, so they are gone." : "";
    if (!source.credit || loss) store.notify(summaryOf(source.title, reply) + loss);
  }

  /**
   * @param {Source} source
   * @param {any} reply
   */
  #adoptTest(source, reply) {
    const [store, test] = [this.#store, { points: reply.points, labels: reply.labels }];
    const { step } = this.#files.value;
    this.#files.set({ test: { source, choices: reply.choices, token: test }, isTestPending: false });
    store.edit({ test }, step);
    if (!step) store.setPanelSettings({ test_method: null, show_tested: null });
    if (!test.points.every(isWithin(store.state.scene.view))) fitView(store);
    this.#dialog.close();
    fillCard("test-source", source, reply);
    store.notify(summaryOf(source.title, reply, "test point"));
  }
}

/**
 * The test file's names for the newly chosen columns, where they were paired before.
 * @type {(training: Choices, test: Choices, chosen: Record<string, string>) => Query}
 */
function counterparts(training, test, chosen) {
  const roles = /** @type {const} */ (["x1", "x2", "label"]);
  const paired = new Map(roles.map((role) => [training.suggested?.[role], test.suggested?.[role]]));
  const columns = roles.map((role) => [role, paired.get(chosen[role]) ?? chosen[role]]);
  return { ...Object.fromEntries(columns), decimal: test.suggested?.decimal };
}

/** @param {string} text */
const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(reply: any) => Pick<Scene, "points" | "names" | "view">} */
function sceneOf({ points, labels, weights, columns, classes: [negative, positive, ...others], has_header }) {
  const areSigns = Number(negative) === -1 && Number(positive) === 1 && !others.length;
  return {
    points: pointsFrom(points, labels, weights),
    names: {
      ...(has_header && { x1: columns.x1, x2: columns.x2 }),
      ...(!areSigns && { negative, positive }),
      ...(others.length > 0 && { others }),
    },
    view: enclosing(points, { mayStretch: true }),
  };
}
