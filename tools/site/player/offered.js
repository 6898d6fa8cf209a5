// The files that a user drops or picks: loose, in folders or in a zip. Each is read only if it is
// wanted, and never past its limit.

import { describe } from "../runtime/imports.js";

const MOST_FILES = 10000;
const LARGEST_TOTAL = 64 << 20;

/**
 * @typedef {object} Offered
 * @property {string} path with slashes
 * @property {number} size
 * @property {number} modified
 * @property {() => Promise<Uint8Array>} read
 */

/**
 * Call it before the drop's event ends.
 * @param {DataTransfer} transfer
 */
export async function fromDrop(transfer) {
  /** @type {[string, File][]} */
  const found = [];
  /** @type {(entry: FileSystemEntry) => Promise<void>} */
  const visit = async (entry) => {
    checkCount(found.length);
    if (entry.isFile) {
      const file = await new Promise(/** @type {FileSystemFileEntry} */ (entry).file.bind(entry));
      found.push([entry.fullPath, file]);
      return;
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    /** @type {() => Promise<FileSystemEntry[]>} A folder is listed in batches. */
    const next = () => new Promise(reader.readEntries.bind(reader));
    for (let batch = await next(); batch.length > 0; batch = await next()) {
      for (const child of batch.filter(({ name }) => !isClutter(name))) await visit(child);
    }
  };
  const files = [...transfer.files];
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length === 0) return fromPicker(files);
  for (const entry of entries) await visit(entry);
  return gather(found);
}

/** @param {File[]} files */
export function fromPicker(files) {
  return gather(files.map((file) => [file.webkitRelativePath || file.name, file]));
}

/**
 * @param {[string, File][]} files
 * @returns {Promise<Offered[]>}
 */
async function gather(files) {
  const isZip = files.length === 1 && /\.zip$/i.test(files[0][0]);
  const all = isZip ? await (await import("./zip.js")).listZip(files[0][1], checkCount) : files.map(offer);
  const tidied = all.map((file) => ({ ...file, path: tidy(file.path) }));
  const offered = tidied.filter(({ path }) => !path.split("/").slice(1).some(isClutter) && !/^__MACOSX\//i.test(path));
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
 * What systems and tools leave in a folder, such as `.git` and `._GAME.DAT`.
 * @param {string} name
 */
function isClutter(name) {
  return name.startsWith(".") || name.toUpperCase() === "__MACOSX";
}

/** @param {number} count */
function checkCount(count) {
  if (count > MOST_FILES) throw new Error(`it has more than ${MOST_FILES.toLocaleString("en")} files`);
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
