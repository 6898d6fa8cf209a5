// The ways in which a user's files come and go: dropping, and the toolbar's menus.

import { describe } from "../runtime/imports.js";
import { holdsDataSet, playDataSet } from "./data-sets.js";
import { ask } from "./messages.js";
import { gather } from "./offered.js";
import { part } from "./page.js";
import { exportSaves, importSaves } from "./saves.js";

/** @typedef {import("./offered.js").Offered} Offered */
/** @typedef {import("./drop.js").Found} Found */

/**
 * @typedef {object} Ways
 * @property {[string, () => void][]} choices of picking a zip or a folder
 * @property {(isFolder: boolean) => () => void} pick
 * @property {(error: unknown) => void} refuse
 */

/** @type {(title: string) => (error: unknown) => void} */
const refusal = (title) => (error) => ask({ title, detail: describe(error) });

/**
 * @param {import("./page.js").Page} page
 * @param {import("./session.js").Session} session
 * @param {import("../runtime/store.js").Store} store
 * @returns what takes the files that are dropped
 */
export async function offerFiles(page, session, store) {
  const refuse = refusal("That cannot be used, and nothing was changed");
  const picker = /** @type {HTMLInputElement} */ (part("picker"));
  /** @type {Ways["pick"]} */
  const pick = (isFolder) => () => {
    picker.webkitdirectory = isFolder;
    picker.click();
  };
  /** @type {Ways["choices"]} */
  const choices = [
    ["Choose a zip", pick(false)],
    ["Choose a folder", pick(true)],
  ];
  const offer = page.takesPrograms ? (await import("./programs.js")).offerPrograms : offerGameFiles;
  const open = offer(page, session, store, { choices, pick, refuse });

  /** @param {Found | Promise<Found>} found */
  const take = (found) => Promise.resolve(found).then(gather).then(open).catch(refuse);
  picker.onchange = () => {
    take([...(picker.files ?? [])].map((file) => [file.webkitRelativePath || file.name, file]));
    picker.value = "";
  };
  return take;
}

/**
 * @param {import("./page.js").Page} page
 * @param {import("./session.js").Session} session
 * @param {import("../runtime/store.js").Store} store
 * @param {Ways} ways
 * @returns {(files: Offered[]) => Promise<void>} what takes saves and data sets
 */
function offerGameFiles(page, session, store, { choices, pick, refuse }) {
  part("saves").onclick = () =>
    ask({
      title: "Saves",
      text: "They are kept in this browser, as the same files that the desktop version uses. Importing adds to what is here.",
      actions: [
        ["Export a zip", () => exportSaves(page.name, store).catch(refusal("The saves cannot be exported"))],
        ["Import a file", pick(false)],
        ["Import a folder", pick(true)],
      ],
    });

  part("episode").hidden = !page.takesDataSets;
  part("episode").onclick = () => {
    const actions = [...choices];
    if (session.dataSet) actions.push(["Built-in episodes", () => session.start()]);
    const text =
      "Play an episode that you have built, or the data from the 1994 disk. You can also drop it on this page. It stays on your device.";
    ask({ title: "Open an episode", text, actions });
  };

  return async (files) => {
    const hasTables = files.some(({ path }) => path.endsWith(".toml"));
    if (page.takesDataSets && (holdsDataSet(files) || !hasTables)) return playDataSet(files, session, refuse);
    const text = await importSaves(files, page.name, store);
    ask({ title: "Imported", text, actions: [["Restart the game", () => session.restart()]] });
  };
}
