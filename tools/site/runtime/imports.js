// The functions that a program calls. `vga-modex/src/host/page.rs` declares them.

import { download } from "./files.js";

/**
 * Everything outside a program.
 * @typedef {object} Outside
 * @property {string[]} commandLine from the program's name on
 * @property {import("./files.js").Files} files
 * @property {(text: string, isError: boolean) => void} print
 * @property {() => Promise<number>} waitForDisplay
 * @property {() => number[] | undefined} takeEvent
 * @property {import("./screen.js").Screen} screen
 * @property {(picture?: ImageData) => void} showInspector
 * @property {(samples: Int16Array) => void} play
 * @property {(grip: number) => void} setGrip
 * @property {(isFullscreen: boolean, keepsF11: boolean) => void} setMonitor
 */

const STANDARD_ERROR = 2;

/**
 * @param {Outside} outside
 * @param {() => ArrayBuffer} memory which is replaced whenever it grows
 * @returns {import("./program.js").Imports}
 */
export function makeImports(outside, memory) {
  const { files } = outside;
  const streams = [new TextDecoder(), new TextDecoder()];
  /** @type {Uint8Array} */
  let reply = new Uint8Array();

  /** @type {(at: number, length: number) => Uint8Array<ArrayBuffer>} */
  const bytes = (at, length) => new Uint8Array(memory(), at >>> 0, length);
  /** @type {(at: number, length: number) => string} */
  const text = (at, length) => new TextDecoder().decode(bytes(at, length));
  /** @type {(at: number, width: number, height: number) => ImageData} */
  const picture = (at, width, height) =>
    new ImageData(new Uint8ClampedArray(memory(), at >>> 0, 4 * width * height), width, height);

  // A call with an answer returns its length, or the complement of a message's. `take_reply` follows.
  /** @param {Uint8Array | void} content */
  const answer = (content) => (reply = content ?? new Uint8Array()).length;
  /** @param {unknown} error */
  const refuse = (error) => ~answer(new TextEncoder().encode(describe(error)));
  /** @param {string[]} items */
  const list = (items) => answer(new TextEncoder().encode(items.map((it) => `${it}\0`).join("")));

  return {
    now_ms: () => performance.now(),
    date_ms: () => Date.now(),
    wait_for_display: outside.waitForDisplay,
    random_word: () => crypto.getRandomValues(new Uint32Array(1))[0],
    ask_arguments: () => list(outside.commandLine),
    take_reply: (at) => bytes(at, reply.length).set(reply),
    write_stream(stream, at, length) {
      const decoded = streams[stream - 1].decode(bytes(at, length), { stream: true });
      outside.print(decoded, stream === STANDARD_ERROR);
    },

    take_event(at) {
      const event = outside.takeEvent();
      if (event) new Int32Array(memory(), at >>> 0, 4).fill(0).set(event);
      return Boolean(event);
    },
    show_picture: (at, width, height, place) =>
      outside.screen.show(picture(at, width, height), new Uint32Array(memory(), place >>> 0, 6)),
    show_inspector: (at, width, height) => outside.showInspector(picture(at, width, height)),
    hide_inspector: () => outside.showInspector(),
    play_samples: (at, count) => outside.play(new Int16Array(memory(), at >>> 0, count)),
    set_grip: outside.setGrip,
    set_monitor: (isFullscreen, keepsF11) => outside.setMonitor(!!isFullscreen, !!keepsF11),

    offer_download: (at, length, content, count) => download(text(at, length), new Blob([bytes(content, count)])),
    list_folder: (at, length) => list(files.list(text(at, length))),
    modified_ms: (at, length) => files.modified(text(at, length)) ?? -1,
    read_file(at, length) {
      const content = files.read(text(at, length));
      return content instanceof Error ? refuse(content) : answer(content);
    },
    write_file: (at, length, content, count) =>
      files.write(text(at, length), bytes(content, count).slice()).then(answer, refuse),
    remove_file: (at, length) => files.write(text(at, length), undefined).then(answer, refuse),
    lock_files: () => files.lock().then(answer, refuse),
    unlock_files: () => files.unlock(),
  };
}

/** @param {unknown} error */
export function describe(error) {
  return error instanceof Error ? error.message || error.name : String(error);
}
