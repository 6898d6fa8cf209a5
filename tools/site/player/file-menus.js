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
 * @param {import("./page.js").Page} page
 * @param {import("./session.js").Session} session
 * @param {import("../runtime/store.js").Store} store
 * @returns what takes the files that are dropped
 */
export function offerFiles(page, session, store) {
  /** @type {(title: string) => (error: unknown) => void} */
  const refusal = (title) => (error) => ask({ title, detail: describe(error) });
  const refuse = refusal("That cannot be used, and nothing was changed");

  /** @param {Offered[]} files */
  const open = async (files) => {
    const hasTables = files.some(({ path }) => path.endsWith(".toml"));
    if (page.takesDataSets && (holdsDataSet(files) || !hasTables)) return playDataSet(files, session, refuse);
    const text = await importSaves(files, page.name, store);
    ask({ title: "Imported", text, actions: [["Restart the game", () => session.restart()]] });
  };

  /** @param {Found | Promise<Found>} found */
  const take = (found) => Promise.resolve(found).then(gather).then(open).catch(refuse);

  const picker = /** @type {HTMLInputElement} */ (part("picker"));
  picker.onchange = () => {
    take([...(picker.files ?? [])].map((file) => [file.webkitRelativePath || file.name, file]));
    picker.value = "";
  };
  /** @type {(isFolder: boolean) => () => void} */
  const pick = (isFolder) => () => {
    picker.webkitdirectory = isFolder;
    picker.click();
  };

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
    /** @type {[string, () => unknown][]} */
    const actions = [
      ["Choose a zip", pick(false)],
      ["Choose a folder", pick(true)],
    ];
    if (session.dataSet) actions.push(["Built-in episodes", () => session.start()]);
    const text =
      "Play an episode that you have built, or the data from the 1994 disk. You can also drop it on this page. It stays on your device.";
    ask({ title: "Open an episode", text, actions });
  };

  return take;
}
