// Starting the page's program, and what is offered when it ends.

import { ask } from "./messages.js";
import { part } from "./page.js";

/** @typedef {{folder: string, files: import("../runtime/files.js").GivenFiles}} DataSet */

export class Session {
  /** @type {DataSet | undefined} The user's own, if that is what is being played. */
  dataSet;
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
      commandLine: [this.#page.name, ...(this.#page.arguments ?? []), ...(dataSet ? [`--data=${dataSet.folder}`] : [])],
      files: dataSet?.files,
      onStart: () => {
        this.dataSet = dataSet;
        document.body.dataset.state = "running";
        onStart?.();
      },
    });
    if (dataSet && !hadStarted) return ask({ title: "That cannot be played", detail: failure });
    document.body.dataset.state = "ended";
    /** @type {[string, () => unknown][]} */
    const actions = [["Start again", () => this.restart()]];
    if (this.#page.hasFront) actions.push(["Front page", () => part("front").click()]);
    const title = `${this.#page.title} has ${failure ? "stopped" : "ended"}`;
    ask({ title, detail: failure, actions });
  }

  restart() {
    return this.start(this.dataSet);
  }
}
