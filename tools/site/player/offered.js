// The files that a user drops or picks: loose, in folders or in a zip. Each is read only if it is
// wanted, and never past its limit.

import { describe } from "../runtime/imports.js";
import { checkCount, isClutter } from "./drop.js";

const LARGEST_TOTAL = 64 << 20;
const OTHER_ARCHIVE = /\.(7z|arj|bz2|gz|lha|lzh|rar|tar|tgz|xz|zst)$/i;

/**
 * @typedef {object} Offered
 * @property {string} path with slashes
 * @property {number} size
 * @property {number} modified
 * @property {() => Promise<Uint8Array>} read
 */

/**
 * @param {import("./drop.js").Found} files
 * @returns {Promise<Offered[]>}
 */
export async function gather(files) {
  if (files.length === 1 && OTHER_ARCHIVE.test(files[0][0])) {
    throw new Error(`${files[0][1].name} is not a zip file. Unpack it, and drop the folder`);
  }
  const isZip = files.length === 1 && /\.zip$/i.test(files[0][0]);
  const all = isZip ? await (await import("./zip.js")).listZip(files[0][1]) : files.map(offer);
  const tidied = all.map((file) => ({ ...file, path: tidy(file.path) }));
  const offered = tidied.filter(({ path }) => !path.split("/").slice(1).some(isClutter));
  checkCount(offered.length);
  return offered;
}

/**
 * @param {[string, File]} found
 * @returns {Offered}
 */
function offer([path, file]) {
  const read = async () => new Uint8Array(await file.arrayBuffer());
  return { path, size: file.size, modified: file.lastModified, read };
}

/** @param {string} path */
function tidy(path) {
  return path
    .split(/[\\/]/)
    .filter((name) => !["", ".", ".."].includes(name))
    .join("/");
}

/**
 * Reads files. One that is larger than `largest` is left unread, and an error takes its place.
 * @param {Offered[]} files
 * @param {number} largest
 */
export async function readAll(files, largest) {
  const total = files.reduce((sum, { size }) => sum + (size > largest ? 0 : size), 0);
  if (total > LARGEST_TOTAL) throw new Error(`its files come to more than ${LARGEST_TOTAL >> 20} MiB`);
  /** @type {import("../runtime/files.js").GivenFiles} */
  const contents = new Map();
  for (const { path, size, read } of files) {
    const damaged = (/** @type {unknown} */ error) => Promise.reject(new Error(`${path}: ${describe(error)}`));
    contents.set(
      path,
      size > largest ? new Error(`it is larger than ${largest >> 20} MiB`) : await read().catch(damaged),
    );
  }
  return contents;
}

/** @param {string} path */
export function splitPath(path) {
  const slash = path.lastIndexOf("/");
  return { folder: path.slice(0, Math.max(slash, 0)), name: path.slice(slash + 1) };
}
