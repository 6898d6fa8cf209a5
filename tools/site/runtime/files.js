// The files that one program sees: the player's under /home, and those that the page gives it.

const HOME = "/home/";

/**
 * By their paths. An error stands for a file that is there but cannot be read.
 * @typedef {Map<string, Uint8Array | Error>} GivenFiles
 */

/**
 * Has the browser save a file among the user's downloads.
 * @param {string} name
 * @param {Blob} contents
 */
export function download(name, contents) {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(contents), download: name }).click();
}

export class Files {
  #store;
  #given;
  #locks = 0;
  #release = () => {};

  /**
   * @param {import("./store.js").Store | undefined} store
   * @param {GivenFiles} given
   */
  constructor(store, given) {
    this.#store = store;
    this.#given = given;
  }

  /** @param {string} folder */
  list(folder) {
    const prefix = folder.replace(/([^/])$/, "$1/");
    const stored = [...(this.#store?.files.keys() ?? [])].map((path) => HOME + path);
    const inside = [...stored, ...this.#given.keys()].filter((path) => path.startsWith(prefix));
    const names = inside.map((path) => path.slice(prefix.length).split("/")[0]);
    return [...new Set(names)].filter(Boolean);
  }

  /** @param {string} path */
  modified(path) {
    return this.#given.has(path) ? 0 : this.#stored(path)?.modified;
  }

  /** @param {string} path */
  read(path) {
    return this.#given.get(path) ?? this.#stored(path)?.bytes ?? new Error("there is no such file");
  }

  /**
   * @param {string} path
   * @param {Uint8Array | undefined} bytes none to delete it
   */
  async write(path, bytes) {
    if (!this.#store || !path.startsWith(HOME)) throw new Error("a web page cannot write there");
    const file = bytes && { bytes, modified: Date.now() };
    await this.#store.change(new Map([[path.slice(HOME.length), file]]));
  }

  /** A program that holds the lock may take it again, as it may lock two folders. */
  async lock() {
    if (this.#locks === 0 && this.#store) this.#release = await this.#store.lock();
    this.#locks += 1;
  }

  unlock() {
    this.#locks -= 1;
    if (this.#locks === 0) this.#release();
  }

  /** A program that has panicked unlocks nothing. */
  close() {
    this.#release();
  }

  /** @param {string} path */
  #stored(path) {
    return path.startsWith(HOME) ? this.#store?.files.get(path.slice(HOME.length)) : undefined;
  }
}
