// Runs a WebAssembly program whose imports may wait.
//
// `wasm-opt --asyncify` has given the program a way to save its call stack and return, and to
// rebuild it when `main` is called again. That works in every browser and needs no special headers.

import { decompress } from "fzstd";

/** The imports that return a promise. The build must know them too. */
export const WAITING_IMPORTS = ["wait_for_display", "write_file", "remove_file", "lock_files"];

const PAGE_BYTES = 65536;
const SAVED_STACK_PAGES = 16;

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(count: number, values: number) => number} main
 * @property {(stack: number) => void} asyncify_start_unwind
 * @property {() => void} asyncify_stop_unwind
 * @property {(stack: number) => void} asyncify_start_rewind
 * @property {() => void} asyncify_stop_rewind
 */

/** @typedef {Record<string, (...values: number[]) => unknown>} Imports */

/**
 * Programs come compressed with Zstandard, since a plain file server compresses nothing.
 * @param {string | URL} url
 */
export async function fetchProgram(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${response.url}: the server answered ${response.status}`);
  try {
    const bytes = decompress(new Uint8Array(await response.arrayBuffer()));
    return await WebAssembly.compile(/** @type {Uint8Array<ArrayBuffer>} */ (bytes));
  } catch (cause) {
    throw new Error(`${response.url} is damaged, or too new for this browser (${cause})`, { cause });
  }
}

/**
 * Runs `main` to its end.
 * @param {WebAssembly.Module} module
 * @param {(memory: () => ArrayBuffer) => Imports} makeImports
 * @returns {Promise<number>} the exit status
 */
export async function runProgram(module, makeImports) {
  /** @type {Promise<unknown> | undefined} */
  let awaited;
  /** @type {unknown} */
  let result;

  const imports = makeImports(() => exports.memory.buffer);
  for (const name of WAITING_IMPORTS) {
    const start = imports[name];
    imports[name] = (...values) => {
      if (awaited) {
        awaited = undefined;
        exports.asyncify_stop_rewind();
      } else {
        awaited = Promise.resolve(start(...values));
        exports.asyncify_start_unwind(stack);
      }
      return result;
    };
  }
  const instance = await WebAssembly.instantiate(module, withStubs(module, imports));
  const exports = /** @type {Exports} */ (instance.exports);
  const stack = reserveStack(exports.memory);

  for (;;) {
    const status = exports.main(0, 0);
    if (!awaited) return status;
    exports.asyncify_stop_unwind();
    result = await awaited;
    exports.asyncify_start_rewind(stack);
  }
}

/**
 * Crates that expect other glue, such as wasm-bindgen's, do no harm until they call it.
 * @param {WebAssembly.Module} module
 * @param {Imports} modex
 */
function withStubs(module, modex) {
  /** @type {Record<string, Imports>} */
  const all = { modex };
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (all[from] ??= {})[name] ??= () => {
      throw new Error(`the program called ${from}.${name}, which this page does not have`);
    };
  }
  return all;
}

/**
 * The room for a saved call stack begins with the addresses of its start and its end.
 * @param {WebAssembly.Memory} memory
 */
function reserveStack(memory) {
  const address = memory.grow(SAVED_STACK_PAGES) * PAGE_BYTES;
  const bounds = [address + 8, address + SAVED_STACK_PAGES * PAGE_BYTES];
  new Uint32Array(memory.buffer, address, 2).set(bounds);
  return address;
}
