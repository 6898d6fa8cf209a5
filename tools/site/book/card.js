// The emulator behind a page's figures. `tools/book/src/requests.rs` is the other side.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} book_text
 * @property {() => number} book_serve
 */

/** @typedef {Record<string, string[] | undefined>} Reply the values of each key */

export class Card {
  #exports;

  /** @param {WebAssembly.Instance} instance */
  constructor(instance) {
    this.#exports = /** @type {Exports} */ (instance.exports);
  }

  /** @param {WebAssembly.Module} module */
  static async of(module) {
    // Only the listings use the imports.
    /** @type {Record<string, Record<string, () => void>>} */
    const imports = {};
    for (const { module: from, name } of WebAssembly.Module.imports(module)) (imports[from] ??= {})[name] = () => {};
    return new Card(await WebAssembly.instantiate(module, imports));
  }

  /** @param {...(string | number)} words */
  ask(...words) {
    const request = new TextEncoder().encode(words.map((word) => `${word}`.replaceAll("\0", " ")).join("\0"));
    this.#text(request.length).set(request);
    const lines = new TextDecoder().decode(this.#text(this.#exports.book_serve())).split("\n");
    /** @type {Reply} */
    const reply = {};
    for (const [key, ...value] of lines.map((line) => line.split(" "))) (reply[key] ??= []).push(value.join(" "));
    return reply;
  }

  /**
   * The picture of the latest reply, which lasts until the next request.
   * @param {Reply} reply
   */
  picture(reply) {
    const [at, width, height] = numbers(reply.picture);
    if (!height) return undefined;
    return new ImageData(new Uint8ClampedArray(this.#exports.memory.buffer, at, 4 * width * height), width, height);
  }

  /** @param {number} length */
  #text(length) {
    const at = this.#exports.book_text(length) >>> 0;
    return new Uint8Array(this.#exports.memory.buffer, at, length);
  }
}

/** @param {string[] | undefined} values */
export function numbers(values) {
  return values?.[0].split(" ").map(Number) ?? [];
}
