/** Opening a file. The scene changes only once the file has been read in full. */

import { asFailure, post, send } from "../api/client.js";
import { config } from "../config.js";
import { buttonById, byId, element, find, setText, show } from "../dom.js";
import { enclosing } from "../plot/viewport.js";
import { fromDocument } from "../scene/document.js";
import { pointsFrom } from "../scene/scene.js";
import { formatCount } from "../text/numbers.js";
import { Chooser } from "./chooser.js";

/**
 * @import {Names, Scene} from "../scene/scene.js"
 * @import {Store} from "../store.js"
 * @import {Choices, Query} from "./chooser.js"
 * @typedef {{content: Blob, title: string, credit?: string}} Source
 */

const MOST_SKIPPED_SHOWN = 200;

export class Importer {
  #store;
  #dialog = find("#import", HTMLDialogElement);
  #chooser = new Chooser();
  /** @type {Source | null} the file being opened */
  #source = null;
  /** @type {{source: Source, choices: Choices, names: Names} | null} the file that the scene came from */
  #opened = null;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    buttonById("open-file").addEventListener("click", () => this.#ask(null, ""));
    buttonById("rechoose").addEventListener("click", () => {
      this.#source = this.#opened?.source ?? null;
      this.#ask(this.#opened?.choices ?? null, "");
    });
    buttonById("use-choice").addEventListener(
      "click",
      () => this.#source && this.open(this.#source, this.#chooser.query),
    );
    this.#dialog.addEventListener("close", () => {
      if (!this.#dialog.open) this.#source = null;
    });
    // Every import makes new names, so they tell whether the scene is still this file's, across undo too.
    store.watch(
      (state) => [state.scene.names],
      (state) => show(byId("source"), state.scene.names === this.#opened?.names),
    );
  }

  /** @param {string} name */
  async openRealSet(name) {
    const { title, credit, choice } = config.datasets[name];
    try {
      await this.open({ content: new Blob([await send(`datasets/${name}.csv`)]), title, credit }, choice);
    } catch (error) {
      this.#store.notify(`The data set could not be loaded. ${asFailure(error).message}`);
    }
  }

  /**
   * @param {Source} source
   * @param {Query} [query]
   */
  async open(source, query = {}) {
    const isAnswer = Object.keys(query).length > 0;
    this.#source = source;
    if (source.content.size > config.maxBytes) {
      return this.#ask(
        null,
        `${source.title} is over ${config.maxBytes / 1e6} MB. Save a smaller part of it.`,
      );
    }
    this.#dialog.classList.add("is-working");
    try {
      const reply = await post(
        `import?${new URLSearchParams(/** @type {Record<string, string>} */ (query))}`,
        source.content,
      );
      if (this.#source === source) this.#adopt(source, reply);
    } catch (error) {
      const { message, reply, kind } = asFailure(error);
      if (this.#source !== source) return;
      const reason = message.startsWith("file: ")
        ? `${source.title} ${message.slice(6)}`
        : message.replace(/^\w+: /, "");
      const choices = reply?.choices?.suggested ? reply.choices : null;
      if (isAnswer && this.#dialog.open && reply?.field !== "decimal")
        setText(byId("import-error"), kind === "refused" ? message : reason);
      else this.#ask(choices, choices && reply.field !== "decimal" ? "" : reason, reply?.field === "decimal");
    } finally {
      this.#dialog.classList.remove("is-working");
    }
  }

  /**
   * @param {Choices | null} choices null to ask for a file
   * @param {string} problem
   */
  #ask(choices, problem, asksForDecimal = false) {
    show(byId("import-start"), !choices);
    show(byId("import-choices"), choices);
    if (choices) this.#chooser.present(choices, asksForDecimal);
    setText(byId("import-title"), choices ? "Choose two columns and two classes" : "Use your own data");
    setText(byId("import-error"), problem);
    if (!this.#dialog.open) this.#dialog.showModal();
    else if (choices) byId("choose-x1").focus();
  }

  /**
   * @param {Source} source
   * @param {any} reply
   */
  #adopt(source, reply) {
    /** @type {Partial<Scene>} */
    let scene;
    try {
      scene = reply.scene ? fromDocument(reply.scene) : sceneOf(reply);
    } catch (error) {
      return this.#ask(null, `${source.title} could not be opened: ${/** @type {Error} */ (error).message}.`);
    }
    this.#opened = reply.choices && { source, choices: reply.choices, names: scene.names };
    this.#store.edit({ lesson: null, ...scene });
    this.#dialog.close();

    const { skipped, notes } = reply;
    const skips = `${formatCount(skipped.length)} ${skipped.length === 1 ? "row" : "rows"} skipped`;
    const summary = `${source.title}: ${formatCount(reply.points.length)} points`;
    setText(byId("source-summary"), summary);
    setText(byId("source-notes"), [source.credit, ...notes].filter(Boolean).join(" "));
    show(byId("skipped"), skipped.length);
    setText(byId("skipped-summary"), skips);
    const lines = skipped
      .slice(0, MOST_SKIPPED_SHOWN)
      .map((/** @type {any} */ row) => `Line ${row.line}: ${row.reason}`);
    if (skipped.length > lines.length) lines.push(`and ${formatCount(skipped.length - lines.length)} more`);
    byId("skipped-rows").replaceChildren(
      ...lines.map((/** @type {string} */ line) => element("li", {}, line)),
    );
    if (!source.credit) this.#store.notify(skipped.length ? `${summary}, ${skips}.` : `${summary}.`);
  }
}

/**
 * @param {any} reply
 * @returns {Partial<Scene>}
 */
function sceneOf({ points, labels, columns, classes, has_header }) {
  const areSigns = Number(classes[0]) === -1 && Number(classes[1]) === 1;
  return {
    points: pointsFrom(points, labels),
    names: {
      ...(has_header && { x1: columns.x1, x2: columns.x2 }),
      ...(!areSigns && { negative: classes[0], positive: classes[1] }),
    },
    recipe: null,
    view: enclosing(points, { mayStretch: true }),
  };
}
