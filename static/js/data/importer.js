/** Opening a file. The scene changes only once the file has been read in full. */

import { Failure } from "../api/client.js";
import { Latest } from "../api/latest.js";
import { postPatiently, sendPatiently } from "../api/patient.js";
import { config } from "../config.js";
import { buttonById, byId, find, setText, show } from "../dom.js";
import { showsAll } from "../scene/auto-fit.js";
import { offeredClasses } from "../scene/classes.js";
import { setupFromDocument } from "../scene/document.js";
import { fitView } from "../scene/edits.js";
import { pointsFrom } from "../scene/scene.js";
import { featureCountOf, fromColumns, hasClasses, hasTarget, widthOf } from "../scene/tasks.js";
import { enclosing } from "../scene/view.js";
import { classTitle } from "../text/words.js";
import { switchTask } from "../ui/task-switch.js";
import { ColumnChooser, taskIn } from "./column-chooser.js";
import { inOrder, queryForNames, suitedGamma } from "./feature-columns.js";
import { resetFor } from "./new-points.js";
import { fillCard, summaryOf } from "./source-card.js";

/**
 * @import {Scaling} from "./column-chooser.js"
 * @import {Account} from "./source-card.js"
 * @typedef {{content: Blob, title: string, real?: string}} Source `real` names the built-in set whose file it is
 * @typedef {{source: Source, choices: Api<"Choices">, features: string[], account: Account, token: object}} Opened `token` is the `names` or `test` object that the import put in the scene
 */

/** A quicker import says nothing, so that the dialog does not jump. */
const SLOW_MS = 500;

export class Importer {
  #store;
  #dialog = find("#import", HTMLDialogElement);
  #chooser;
  #latest = new Latest();
  #slowTimer = 0;
  /**
   * The file being opened, and those that the scene's points and its test points came from.
   * After other training columns are chosen, the test file is pending until it is read again, in the same undo `step`.
   * @type {Slice<{source?: Source, isTest?: boolean, training?: Opened, test?: Opened, isTestPending?: boolean, step?: object}>}
   */
  #files;
  /** @type {WeakMap<object, Opened>} by its token, so for as long as Undo or another task can bring the points back */
  #earlier = new WeakMap();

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
        this.#ask(opened()?.choices ?? null, "", {
          features: opened()?.features,
          scaling: store.state.scene.model,
        });
      });
      // Each import creates a new `names` or `test` object, so identity tells which file is loaded, even after Undo.
      store.watch(
        ({ scene }) => [opened(), scene.names, scene.test],
        ({ scene }) => {
          const [latest, token] = [opened(), isTest ? scene.test : scene.names];
          if (latest) this.#earlier.set(latest.token, latest);
          const file = token && this.#earlier.get(token);
          show(byId(`${prefix}source`), file);
          if (file) fillCard(prefix, file.source.title, file.account);
          if (file && file !== latest) this.#files.set({ [isTest ? "test" : "training"]: file });
        },
      );
    }
    buttonById("real-columns").addEventListener("click", () => this.#chooseFromRealSet());
    store.watch(
      ({ scene }) => [this.#files.value.training, scene.names, scene.real],
      ({ scene }) => show(byId("real-columns"), scene.real && this.title === undefined),
    );
    buttonById("use-choice").addEventListener("click", () => {
      const { source } = this.#files.value;
      if (source) this.open(source, this.#chooser.query, true);
    });
    this.#dialog.addEventListener("close", () => {
      if (this.#dialog.open) return;
      this.#drop();
      const { step, isTestPending } = this.#files.value;
      if (step && isTestPending)
        store.notify("The test points are set aside until you choose columns that their file has too.");
      this.#files.set({ isTest: false, step: undefined });
    });
    // A slow import must not replace what was chosen after it.
    store.watch(
      (state) => [state.pendingRecipe, state.openCount],
      ({ pendingRecipe }) => (pendingRecipe || !this.#dialog.open) && this.#drop(),
    );
  }

  /** The name of the file that the scene's points came from. */
  get title() {
    return this.#training?.source.title;
  }

  /** Offers the other columns and classes in the file of the scene's real set. */
  async #chooseFromRealSet() {
    const { real, names, model } = this.#store.state.scene;
    if (!real) return;
    const { title, choice } = config.datasets[real];
    const read = async () => {
      const content = new Blob([await sendPatiently(`datasets/${real}.csv`)]);
      return { content, reply: await postPatiently(`import?${new URLSearchParams(choice ?? {})}`, content) };
    };
    this.#drop();
    const found = await this.#latest.only(read());
    if (found instanceof Failure)
      return this.#store.notify(`The data set could not be loaded. ${found.message}`);
    this.#files.set({ source: { content: found.content, title, real }, isTest: false });
    const features = names.features ?? (names.x1 && names.x2 ? [names.x1, names.x2] : undefined);
    this.#ask(found.reply.choices, "", { features, scaling: model });
  }

  /**
   * @param {Source} source
   * @param {Api<"ImportQuery">} [query]
   * @param {boolean} [isAnswer] whether the user chose it in the dialog
   */
  async open(source, query = {}, isAnswer = false) {
    this.#files.set({ source });
    this.#latest.drop();
    const isTooLarge = source.content.size > config.maxBytes;
    this.#showReading(isTooLarge ? null : source);
    if (isTooLarge)
      return this.#ask(
        null,
        `${source.title} is over ${config.maxBytes / 1e6} MB. Save a smaller part of it.`,
      );
    const { isTest } = this.#files.value;
    const fields = Object.entries(isTest ? { ...this.#likeTraining(), ...query } : query);
    const words = new URLSearchParams(
      fields.flatMap(([name, value]) => (value == null ? [] : [[name, String(value)]])),
    );
    const reply = await this.#latest.only((signal) =>
      postPatiently(`import?${words}`, source.content, signal),
    );
    this.#showReading(null);
    const { scene } = this.#store.state;
    if (!(reply instanceof Failure)) {
      if (isTest) return this.#adoptTest(source, reply);
      if (!isAnswer && needsAsking(scene, reply)) return this.#ask(reply.choices, "");
      return this.#adopt(source, reply, isAnswer ? this.#chooser.scaling : {});
    }

    const { field, reason = reply.message, choices } = reply.reply;
    const isAboutDecimal = field === "decimal";
    // Default to all classes, which is what most people want.
    if (choices?.suggested && !isAnswer) choices.suggested.classes = "all";
    if (isAnswer && this.#dialog.open) {
      setText(
        byId("import-error"),
        isAboutDecimal ? sentence(reason) : field === "file" ? `${source.title} ${reason}` : reply.message,
      );
      if (isAboutDecimal) this.#chooser.askForDecimal();
    } else if (choices?.suggested && !(isTest && field === "columns")) {
      const task = taskIn(choices.suggested);
      // A label column that was found but cannot serve is a fault in the file, and no mere question.
      const hasFaultyLabel = task === "outliers" && field === "label" && choices.columns.some(isOneClass);
      const isPlain = !(isAboutDecimal || isTest || field === "weight" || hasFaultyLabel);
      // Nothing in a file of measurements says whether to regress or to find outliers.
      this.#ask(
        choices,
        isPlain ? "" : sentence(reason),
        task === "regress" && !hasClasses(scene) ? { task: scene.task } : {},
      );
      if (isAboutDecimal) this.#chooser.askForDecimal();
    } else this.#ask(null, field === "file" ? `${source.title} ${reason}` : sentence(reason));
  }

  #drop() {
    this.#latest.drop();
    this.#showReading(null);
  }

  /** @param {Source | null} source the file that is being read, if any */
  #showReading(source) {
    const status = byId("import-status");
    this.#dialog.classList.toggle("is-working", Boolean(source));
    clearTimeout(this.#slowTimer);
    show(status, false);
    if (!source) return;
    this.#slowTimer = setTimeout(() => {
      show(status, true);
      setText(status, `${source.title} is being read…`);
    }, SLOW_MS);
  }

  /** The file that the scene's points came from, if it is still at hand. */
  get #training() {
    const { training } = this.#files.value;
    return training?.token === this.#store.state.scene.names ? training : undefined;
  }

  /** The names of the training set's features, unless they are the plot's two axes or have none. */
  get #wideNames() {
    const { scene } = this.#store.state;
    const { features, x1, x2 } = scene.names;
    return isPlane(scene)
      ? undefined
      : (this.#training?.features ?? features ?? (x1 && x2 ? [x1, x2] : undefined));
  }

  /** @returns {Api<"ImportQuery">} the training set's columns and classes, which a test set must have too */
  #likeTraining() {
    const { scene } = this.#store.state;
    const [x1, x2] = this.#training?.features ?? [scene.names.x1, scene.names.x2];
    const features = isPlane(scene) ? { x1, x2 } : queryForNames(this.#wideNames);
    const { label, decimal, target = scene.names.target ?? "" } = this.#training?.choices.suggested ?? {};
    if (!hasClasses(scene))
      return {
        ...features,
        decimal,
        weight: "",
        test: true,
        ...(hasTarget(scene) ? { target } : { unlabelled: true }),
      };
    const known = offeredClasses(scene).map((classIndex) => classTitle(scene, classIndex));
    return { ...features, label, decimal, weight: "", known: known.join("\n") };
  }

  /**
   * @param {Api<"Choices"> | null} choices null to ask for a file
   * @param {string} problem
   * @param {{features?: string[], scaling?: Scaling, task?: Task}} [inUse]
   */
  #ask(choices, problem, inUse = {}) {
    show(byId("import-start"), !choices);
    show(byId("import-choices"), choices);
    const { isTest = false } = this.#files.value;
    if (choices)
      this.#chooser.present(choices, {
        ...inUse,
        ...(isTest && {
          testWidth: featureCountOf(this.#store.state.scene),
          task: this.#store.state.scene.task,
        }),
      });
    const titles = choices
      ? ["Choose the columns", "Choose the test file’s columns"]
      : ["Use your own data", "Use your own test points"];
    setText(byId("import-title"), titles[Number(isTest)]);
    show(byId("import-test-note"), isTest && !choices);
    setText(byId("import-error"), problem);
    if (!this.#dialog.open) this.#dialog.showModal();
    else if (choices) find("#import-choices .menus > :not([hidden]) select", HTMLSelectElement).focus();
  }

  /**
   * @param {Source} source
   * @param {Api<"ImportReply">} reply
   * @param {Scaling} scaling the user's answers, as far as they were asked
   */
  #adopt(source, reply, { standardize, standardize_target: scalesTarget }) {
    const store = this.#store;
    // The scene that the import replaces is that task's own, and Undo brings it back.
    if (reply.task !== store.state.scene.task) switchTask(reply.task);
    const [{ training: before, test, isTestPending }, present] = [this.#files.value, store.state.scene];
    const isSameFile = before?.source === source && before.token === present.names;
    /** @param {(keyof Api<"ImportQuery">)[]} fields */
    const keeps = (fields) =>
      isSameFile &&
      fields.every((field) => before.choices.suggested?.[field] === reply.choices?.suggested?.[field]);
    const keepsClasses = keeps(["label", "target", "unlabelled", "classes", "positive", "negative"]);
    const keepsTest =
      keepsClasses && keeps(["decimal"]) && String(before?.features) === String(reply.features);
    const rereadsTest =
      isSameFile && test && (test.token === present.test ? !keepsTest : !present.test && isTestPending);
    const step = {};
    if (reply.scene) store.open(setupFromDocument(reply.scene), { isOwnWork: true });
    else {
      const width = reply.features.length + Number(hasTarget(present));
      const scaled = standardize ?? (isSameFile && present.model.standardize);
      const suited =
        (width === 2 && hasClasses(present)) || keepsTest
          ? { ...(standardize !== undefined && { standardize }) }
          : { standardize: scaled, gamma: suitedGamma(reply.points, scaled) };
      const standardize_target = scalesTarget ?? Boolean(keepsClasses && present.model.standardize_target);
      const keepsTube = keepsClasses && standardize_target === present.model.standardize_target;
      const { epsilon } = (keepsTube ? present : config.tasks.regress.scene).model;
      const rest = resetFor(present, width, {
        ...(keepsTest && { gamma: present.model.gamma, standardize: present.model.standardize }),
        ...suited,
        ...(hasTarget(present) && { standardize_target, epsilon }),
      });
      const { pair, class_weight } = keepsClasses
        ? present.model
        : { pair: undefined, class_weight: !isSameFile && reply.class_weight };
      const sample = sceneOf(reply);
      const { image } = present.names;
      if (image && source.real && width === widthOf(present)) sample.names.image = image;
      store.edit(
        {
          ...rest,
          ...sample,
          real: source.real ?? null,
          model: { ...rest.model, ...(pair && { pair }), ...(class_weight && { class_weight }) },
          test: keepsTest ? present.test : null,
          lesson: null,
        },
        step,
      );
    }
    const { scene } = store.state;
    this.#files.set({
      training: openedFile(source, reply, scene.names),
      isTestPending: Boolean(rereadsTest),
    });
    if (rereadsTest) {
      this.#files.set({ isTest: true, step });
      this.open(test.source, counterparts(before, test, reply));
      return;
    }
    this.#dialog.close();
    const loss =
      present.test && !scene.test ? " The test points belonged to the earlier data, so they are gone." : "";
    if (!source.real || loss) store.notify(summaryOf(source.title, reply) + loss);
  }

  /**
   * @param {Source} source
   * @param {Api<"ImportReply">} reply
   */
  #adoptTest(source, reply) {
    const [store, names] = [this.#store, this.#wideNames];
    const width = featureCountOf(store.state.scene);
    const points = names ? inOrder(reply, names) : reply.points;
    if (typeof points === "string")
      return this.#ask(null, `${source.title} has no column “${points}”, which the training points have.`);
    if (points[0].length !== width)
      return this.#ask(
        null,
        `${source.title} has ${points[0].length} features, and the training points have ${width}.`,
      );
    const [test, { step }] = [fromColumns({ ...reply, points }), this.#files.value];
    store.edit({ test }, step);
    this.#files.set({ test: openedFile(source, reply, test), isTestPending: false });
    if (!step) store.setPanelSettings({ test_method: null, show_tested: null });
    if (widthOf(store.state.scene) === 2 && !showsAll({ ...store.state.scene, points: [] })) fitView(store);
    this.#dialog.close();
    store.notify(summaryOf(source.title, reply, "test point"));
  }
}

/**
 * The test file's names for the newly chosen columns, where they were paired before.
 * @type {(training: Opened, test: Opened, reply: Api<"ImportReply">) => Api<"ImportQuery">}
 */
function counterparts(training, test, { task, features, columns }) {
  const outcome = task === "regress" ? "target" : "label";
  const [before, after] = [training, test].map((file) => [
    file.choices.suggested?.[outcome],
    ...file.features,
  ]);
  /** @param {string} name */
  const paired = (name) => after[before.indexOf(name)] ?? name;
  const pair = task !== "regress" && features.length === 2 && { x1: features[0], x2: features[1] };
  return {
    // Only two features can have been paired by hand.
    ...(pair && training.features.length === 2 && { x1: paired(pair.x1), x2: paired(pair.x2) }),
    [outcome]: columns[outcome] === before[0] ? after[0] : columns[outcome],
    decimal: test.choices.suggested?.decimal,
  };
}

/** @param {Scene} scene */
const isPlane = (scene) => !hasTarget(scene) && widthOf(scene) === 2;

/** @param {Api<"Choices">["columns"][number]} column */
const isOneClass = ({ classes }) => classes.length === 1;

/**
 * Whether to show the dialog for a file that was read without a question: to offer standardizing, or because
 * the user is in another task, and a label of numbers may be meant as a feature or a target.
 * @type {(scene: Scene, reply: Api<"ImportReply">) => boolean}
 */
function needsAsking(scene, { task, columns, choices }) {
  if (!choices) return false;
  const label = choices.columns.find(({ name }) => name === columns.label);
  return task !== "classify" || (!hasClasses(scene) && Boolean(label?.numeric));
}

/** @type {(source: Source, reply: Api<"ImportReply">, token: object) => Opened | undefined} a saved scene has nothing to choose again */
const openedFile = (source, { choices, features, points, skipped, notes }, token) =>
  choices
    ? { source, choices, features, account: { count: points.length, skipped, notes }, token }
    : undefined;

/** @param {string} text */
const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(reply: Api<"ImportReply">) => Pick<Scene, "points" | "names" | "view">} */
function sceneOf(reply) {
  const { weights, features, has_header, columns } = reply;
  const [{ points, labels }, [negative, positive, ...others]] = [fromColumns(reply), reply.classes];
  const areSigns = Number(negative) === -1 && Number(positive) === 1 && !others.length;
  // With a column left out, x₅ would no longer be the file's fifth.
  const isNamed =
    has_header ||
    features.some((/** @type {string} */ name, /** @type {number} */ index) => name !== `${index + 1}`);
  return {
    points: pointsFrom(points, labels, weights),
    names: {
      ...(features.length === 2
        ? has_header && { x1: features[0], x2: features[1] }
        : isNamed && { features }),
      ...(has_header && columns.target && { target: columns.target }),
      ...(positive !== undefined && !areSigns && { negative, positive }),
      ...(others.length > 0 && { others }),
    },
    view: enclosing(
      points.map((at) => [at[0], (hasTarget(reply) ? at.at(-1) : at[1]) ?? 0]),
      { mayStretch: true, mustStretch: hasTarget(reply) },
    ),
  };
}
