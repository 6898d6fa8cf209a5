// One place on a page where programs run, one after another.

import { Events } from "./events.js";
import { Files } from "./files.js";
import { describe, makeImports } from "./imports.js";
import { runProgram } from "./program.js";
import { Screen } from "./screen.js";

/** The end of standard error is kept, to say why a program failed. */
const KEPT_CHARACTERS = 2000;

/**
 * What a page may add to the picture. A figure that only plays needs none of it.
 * @typedef {object} Peripherals
 * @property {import("./store.js").Store} [store]
 * @property {() => void} [poll] called before each of the display's pictures
 * @property {(samples: Int16Array) => void} [play]
 * @property {(picture?: ImageData) => void} [showInspector] with no picture to hide it
 * @property {(grip: number) => void} [setGrip]
 * @property {(isFullscreen: boolean, keepsF11: boolean) => void} [setMonitor]
 */

/**
 * @typedef {object} Launch
 * @property {string[]} commandLine from the program's name on
 * @property {import("./files.js").GivenFiles} [files]
 * @property {() => void} [onStart] called when it has taken over the screen
 * @property {(text: string) => void} [print] takes standard output, in place of the console
 * @property {(line: string) => void} [onWarning] takes standard error that it goes on after
 */

/**
 * @typedef {object} Ending
 * @property {boolean} hadStarted
 * @property {string} [failure]
 */

export class Computer {
  events = new Events();
  /** @type {Peripherals} */
  peripherals = {};
  #screen;
  /** @type {Launch | undefined} */
  #running;

  /** @param {HTMLElement} stage */
  constructor(stage) {
    this.#screen = new Screen(stage, this.events);
  }

  /**
   * Runs a program. The one before it goes on until this one has its first picture, so one that
   * refuses its files disturbs nothing. The promise of a program that is replaced never settles.
   * @param {WebAssembly.Module} module
   * @param {Launch} launch
   * @returns {Promise<Ending>}
   */
  async run(module, launch) {
    const { store, poll, play, showInspector, setGrip, setMonitor } = this.peripherals;
    const files = new Files(store, launch.files ?? new Map());
    const [logOutput, logError] = [lineLogger(console.log), lineLogger(console.warn)];
    let hadStarted = false;
    /** What it has written to standard error since its last picture. */
    let lastWords = "";

    /** @type {import("./imports.js").Outside} */
    const outside = {
      commandLine: launch.commandLine,
      files,
      screen: this.#screen,
      takeEvent: () => (hadStarted ? this.events.take() : undefined),
      play: (samples) => play?.(samples),
      showInspector: (picture) => showInspector?.(picture),
      setGrip: (grip) => setGrip?.(grip),
      setMonitor: (isFullscreen, keepsF11) => setMonitor?.(isFullscreen, keepsF11),
      print(text, isError) {
        if (isError) lastWords = (lastWords + text).slice(-KEPT_CHARACTERS);
        (isError ? logError : (launch.print ?? logOutput))(text);
      },
      waitForDisplay: async () => {
        if (!hadStarted) this.#start(launch);
        if (lastWords) launch.onWarning?.(lastWords);
        [hadStarted, lastWords] = [true, ""];
        const timestamp = await new Promise(requestAnimationFrame);
        if (this.#running !== launch) return new Promise(() => {});
        poll?.();
        return timestamp;
      },
    };
    try {
      const status = await runProgram(module, (memory) => makeImports(outside, memory));
      const failure = status === 0 ? undefined : lastWords.trim() || `It ended with status ${status}.`;
      return { hadStarted, failure };
    } catch (error) {
      // A panic has written its message, and then traps.
      return { hadStarted, failure: lastWords.trim() || describe(error) };
    } finally {
      files.close();
      if (hadStarted) setGrip?.(0);
    }
  }

  stop() {
    this.#running = undefined;
  }

  /** @param {Launch} launch */
  #start(launch) {
    this.#running = launch;
    this.events.restart();
    this.peripherals.showInspector?.();
    launch.onStart?.();
  }
}

/** @param {(line: string) => void} log */
function lineLogger(log) {
  let unfinished = "";
  return (/** @type {string} */ text) => {
    const lines = (unfinished + text).split("\n");
    unfinished = lines.pop() ?? "";
    lines.forEach((line) => log(line));
  };
}
