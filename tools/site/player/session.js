// Starting the page's program, and what is offered when it ends.

import { ask } from "./messages.js";
import { part } from "./page.js";

/**
 * Files of the user's, and how the page's program is to play them.
 * @typedef {{title?: string, arguments: string[], files: import("../runtime/files.js").GivenFiles}} DataSet
 */

export class Session {
  /** @type {DataSet | undefined} The user's own, if that is what is being played. */
  dataSet;
  /** @type {[string, () => unknown][]} What else is offered when it ends. */
  otherActions = [];
  /** @type {((line: string) => void) | undefined} */
  onWarning;
  #computer;
  #module;
  #page;

  /**
   * @param {import("../runtime/computer.js").Computer} computer
   * @param {WebAssembly.Module} module
   * @param {import("./page.js").Page} page
   */
  constructor(computer, module, page) {
    this.#computer = computer;
    this.#module = module;
    this.#page = page;
  }

  /**
   * @param {DataSet} [dataSet]
   * @param {() => unknown} [onStart]
   */
  async start(dataSet, onStart) {
    const { hadStarted, failure } = await this.#computer.run(this.#module, {
      commandLine: [this.#page.name, ...(this.#page.arguments ?? []), ...(dataSet?.arguments ?? [])],
      files: dataSet?.files,
      onWarning: this.onWarning,
      onStart: () => {
        this.dataSet = dataSet;
        document.body.dataset.state = "running";
        onStart?.();
      },
    });
    if (dataSet && !hadStarted)
      return ask({ title: "That cannot be played", detail: failure, actions: this.otherActions });
    document.body.dataset.state = "ended";
    /** @type {[string, () => unknown][]} */
    const actions = [["Start again", () => this.restart()], ...this.otherActions];
    if (this.#page.hasFront) actions.push(["Front page", () => part("front").click()]);
    const title = `${dataSet?.title ?? this.#page.title} has ${failure ? "stopped" : "ended"}`;
    ask({ title, detail: failure, actions });
  }

  restart() {
    return this.start(this.dataSet);
  }
}
