// Exporting and importing a program's stored files, as a zip of the folder that the desktop uses.

import { download } from "../runtime/files.js";
import { merge, placeOf } from "./merge.js";
import { ask } from "./messages.js";
import { readAll, splitPath } from "./offered.js";

const LARGEST_FILE = 1 << 20;
/** Above the number of any real game. */
const SPARE_NUMBERS = 2 ** 32;

/**
 * @param {import("../runtime/store.js").Store} store
 * @param {string} folder
 */
function storedIn(store, folder) {
  return [...store.files].filter(([path]) => path.startsWith(`${folder}/`));
}

/**
 * @param {string} program
 * @param {import("../runtime/store.js").Store} store
 * @param {string} [folder] of the store, which gets the program's name in the zip
 */
export async function exportSaves(program, store, folder = program) {
  await store.load();
  const files = storedIn(store, folder);
  for (const file of files) file[0] = program + file[0].slice(folder.length);
  if (files.length === 0) return ask({ title: "Nothing has been saved yet" });
  const zip = await (await import("./zip.js")).makeZip(files);
  download(`${program}-saves.zip`, zip);
}

/**
 * @param {import("./offered.js").Offered[]} offered
 * @param {string} program
 * @param {import("../runtime/store.js").Store} store
 * @returns {Promise<string>} what was done, for the user
 */
export async function importSaves(offered, program, store) {
  const tables = offered.filter(({ path }) => path.endsWith(".toml"));
  // The desktop keeps every program's folder in one.
  const own = tables.filter(({ path }) => splitPath(path).folder.split("/").includes(program));
  const wanted = own.length > 0 ? own : tables;
  const contents = await readAll(wanted, LARGEST_FILE);
  /** @type {Map<string, import("../runtime/store.js").StoredFile>} */
  const imported = new Map();
  // Of two files for one place, the later counts.
  for (const [index, { path, modified }] of wanted.sort((a, b) => a.modified - b.modified).entries()) {
    const bytes = contents.get(path);
    if (!(bytes instanceof Uint8Array)) throw new Error(`${path}: ${bytes?.message}`);
    const place = placeOf(path, bytes, SPARE_NUMBERS + index);
    if (place) imported.set(place, { bytes, modified });
  }
  if (imported.size === 0) throw new Error("it holds no saved games, scores or settings");

  const release = await store.lock();
  try {
    const present = storedIn(store, program).map(
      ([path, { bytes }]) => /** @type {const} */ ([path.slice(program.length + 1), bytes]),
    );
    const { changes, games, kept } = merge(
      new Map(present),
      new Map([...imported].map(([path, { bytes }]) => [path, bytes])),
    );
    // A slot's newest file is the one that counts, so the files keep their order in time.
    const times = new Map([...imported.values()].map(({ bytes, modified }) => [bytes, Math.min(modified, Date.now())]));
    const dated = [...changes].map(
      ([path, bytes]) =>
        /** @type {const} */ ([`${program}/${path}`, { bytes, modified: times.get(bytes) ?? Date.now() }]),
    );
    await store.change(new Map(dated));
    return summary(changes.size, games, kept);
  } finally {
    release();
  }
}

/**
 * @param {number} files
 * @param {number} games
 * @param {string[]} kept
 */
function summary(files, games, kept) {
  const added = games > 0 ? `Added ${games} saved ${games === 1 ? "game" : "games"}.` : "Added what was new.";
  const unchanged = kept.length > 0 ? ` This browser keeps its own ${[...new Set(kept)].join(", ")}.` : "";
  return (files > 0 ? added : "There was nothing new to add.") + unchanged;
}
