// The page that runs a user's DOS programs: finding them among the files, and what they have saved.

import { ask, notify } from "./messages.js";
import { readAll, splitPath } from "./offered.js";
import { make, part } from "./page.js";
import { exportSaves } from "./saves.js";

const LARGEST_FILE = 64 << 20;
const MOST_CHOICES = 24;
const PROGRAM = /\.(exe|com)$/i;
/** These are seldom the game, so they are offered last. */
const HELPER = /^(setup|install|config|catalog|order|read|help|.*help\.|dos4gw|cwsdpmi)/i;

/** @typedef {import("./offered.js").Offered} Offered */

/**
 * Names a folder by its programs, so that it finds its saves whatever it is called or packed in.
 * @param {Offered[]} programs
 */
function identity(programs) {
  const marks = programs.map(({ path, size }) => `${splitPath(path).name.toLowerCase()} ${size}`).sort();
  const hash = [...marks.join()].reduce((sum, it) => (Math.imul(sum, 31) + it.charCodeAt(0)) >>> 0, 0);
  return `${marks[0].replace(/\W.*/s, "")}-${hash.toString(16)}`;
}

/** @param {Offered[]} files */
function programsAmong(files) {
  /** @param {Offered} file */
  const rank = ({ path }) => 2 * path.split("/").length + Number(HELPER.test(splitPath(path).name));
  return files.filter(({ path }) => PROGRAM.test(path)).sort((a, b) => rank(a) - rank(b) || b.size - a.size);
}

/**
 * @param {import("./page.js").Page} page
 * @param {import("./session.js").Session} session
 * @param {import("../runtime/store.js").Store} store
 * @param {import("./file-menus.js").Ways} ways
 * @returns {(files: Offered[]) => Promise<void>} what takes a user's files
 */
export function offerPrograms(page, session, store, { choices, refuse }) {
  /** @type {Offered[]} */
  let files = [];
  /** The folder in the store of the program that was last started. */
  let saves = "";

  /** @param {Offered} program */
  const play = async (program) => {
    const { folder, name } = splitPath(program.path);
    const inside = files.filter(({ path }) => path.startsWith(`${folder}/`));
    const beside = programsAmong(inside).filter(({ path }) => splitPath(path).folder === folder);
    const own = `${page.name}/${identity(beside)}`;
    const given = {
      title: name,
      arguments: [name, folder, `/home/${own}`],
      files: await readAll(inside, LARGEST_FILE),
    };
    session.start(given, () => {
      saves = own;
      part("saves").hidden = false;
    });
  };

  const choose = () => {
    const programs = programsAmong(files);
    /** @param {string} path */
    const label = (path) => (programs.every((it) => isBeside(it.path, path)) ? splitPath(path).name : path);
    ask({
      title: "Which program?",
      text: programs.length > MOST_CHOICES ? "For any other, drop its own folder." : undefined,
      actions: programs.slice(0, MOST_CHOICES).map((it) => [label(it.path), () => play(it).catch(refuse)]),
    });
  };

  const forget = async () => {
    const paths = [...store.files.keys()].filter((path) => path.startsWith(`${saves}/`));
    await store.change(new Map(paths.map((path) => [path, undefined])));
    session.restart();
  };

  const text = "Drop the folder or the zip of a DOS program here. It stays on your device.";
  const buttons = choices.map(([label, onclick]) => make("button", { onclick }, label));
  part("status").replaceChildren(text, make("span", { className: "answers" }, ...buttons));
  document.body.dataset.state = "empty";

  part("episode").textContent = "Open a program";
  part("episode").hidden = false;
  part("episode").onclick = () =>
    ask({ title: "Open a program", text, actions: [...choices, ...session.otherActions] });

  part("saves").hidden = true;
  part("saves").onclick = () =>
    ask({
      title: "Saves",
      text: "The files that this program writes are kept in this browser, and are there when you drop it again.",
      actions: [
        ["Export a zip", () => exportSaves(page.name, store, `${saves}/written`).catch(refuse)],
        ["Delete them and restart", () => forget().catch(refuse)],
      ],
    });
  session.onWarning = notify;

  return async (offered) => {
    const programs = programsAmong(offered);
    if (programs.length === 0) {
      const hasArchive = offered.some(({ path }) => /\.(zip|arj|lzh|7z|rar|iso|img)$/i.test(path));
      throw new Error(`there is no .EXE or .COM file in it${hasArchive ? ". Unpack the archive inside it first" : ""}`);
    }
    // A program wants a folder, so loose files are given one.
    files = offered.map((file) => (file.path.includes("/") ? file : { ...file, path: `files/${file.path}` }));
    session.otherActions = programs.length > 1 ? [["Another program", choose]] : [];
    return programs.length > 1 ? choose() : play(programsAmong(files)[0]);
  };
}

/** @type {(one: string, other: string) => boolean} */
const isBeside = (one, other) => splitPath(one).folder === splitPath(other).folder;
