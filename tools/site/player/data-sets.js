// Finding one of Tommy's data sets among a user's files, and playing it.

import { ask } from "./messages.js";
import { readAll, splitPath } from "./offered.js";

const LARGEST_FILE = 8 << 20;
const MOST_CHOICES = 8;

/**
 * @param {import("./offered.js").Offered[]} files
 * @param {string} marker a file's name, in lower case
 */
function foldersWith(files, marker) {
  const found = files.map(({ path }) => splitPath(path)).filter(({ name }) => name.toLowerCase() === marker);
  return [...new Set(found.map(({ folder }) => folder))].sort();
}

/** @param {import("./offered.js").Offered[]} files */
export function holdsDataSet(files) {
  return ["game.dat", "episode.toml"].some((marker) => foldersWith(files, marker).length > 0);
}

/**
 * @param {import("./offered.js").Offered[]} offered
 * @param {import("./session.js").Session} session
 * @param {(error: unknown) => void} refuse
 */
export async function playDataSet(offered, session, refuse) {
  // The game wants a folder, so loose files are given one.
  const files = offered.map((file) => (file.path.includes("/") ? file : { ...file, path: `files/${file.path}` }));
  /** @param {string} folder */
  const play = async (folder) => {
    const inside = files.filter(({ path }) => splitPath(path).folder === folder);
    session.start({ arguments: [`--data=${folder}`], files: await readAll(inside, LARGEST_FILE) });
  };
  const built = foldersWith(files, "game.dat");
  if (built.length === 1) return play(built[0]);
  if (built.length > 1) {
    return ask({
      title: "Which of these?",
      text: built.length > MOST_CHOICES ? "For any other, drop its own folder." : undefined,
      actions: built.slice(0, MOST_CHOICES).map((folder) => [folder, () => play(folder).catch(refuse)]),
    });
  }
  if (foldersWith(files, "episode.toml").length === 0) {
    throw new Error("there is no GAME.DAT in it, so it is neither a built episode nor the 1994 data");
  }
  ask({
    title: "These are an episode’s sources",
    text: "Build them with this command, in the folder of episode.toml. Then drop the new data folder here.",
    detail: "modex build . -o data",
  });
}
