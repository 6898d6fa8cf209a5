// What goes into a site.

import { cpSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";

import * as esbuild from "esbuild";

import { BOOK_PROGRAM, listingPages } from "./book.js";
import { TARGET, findProgram, run } from "./cargo.js";
import { CHECKOUT, SITE } from "./folders.js";
import { GAMES, plainPage } from "./games.js";
import { writeManual } from "./manual.js";
import { fill } from "./template.js";
import { compile, prepareForPage } from "./wasm.js";

const BROWSERS = ["chrome96", "firefox101", "safari15.4"];
const PLAYER_SCRIPTS = { player: "player/main.js", "sound-worklet": "runtime/sound-worklet.js" };
const PICTURES = ["tommy", "nibbles", "tanks", "inspector"].map((name) => `docs/images/${name}.png`);
/** Most of their code reads and writes files. */
const SMALLEST = ["tommy", "tommy-data", "toml", "toml_edit", "clap_builder"];
/** The front page plays it. */
const DEMO = "game/data/built-in/campaign/attract.demo";

/** @param {string} folder */
export async function buildSite(folder) {
  const games = [...GAMES, BOOK_PROGRAM];
  const programs = games.map((game) => findProgram(path.join(CHECKOUT, game.folder), {}));
  const compiled = compile(programs, SMALLEST);
  for (const [index, { page }] of games.entries()) {
    writePage(path.join(folder, page.name), programs[index], compiled[index], { ...page, hasFront: true });
  }
  for (const [file, page] of listingPages()) writePlayer(path.join(folder, page.name), file, page);
  const pages = { front: "front/main.js", manual: "front/manual.css", book: "book/main.js" };
  const scripts = await bundle(folder, { ...PLAYER_SCRIPTS, ...pages });
  writeLicences(folder, programs, scripts);
  writeManual(folder);

  cpSync(path.join(SITE, "front/index.html"), path.join(folder, "index.html"));
  for (const file of PICTURES) cpSync(path.join(CHECKOUT, file), path.join(folder, file));
  cpSync(path.join(CHECKOUT, DEMO), path.join(folder, "tommy/attract.demo"));
}

/**
 * @param {string} folder
 * @param {import("./cargo.js").Program} program
 * @param {string} [title]
 */
export async function buildOnePage(folder, program, title = program.name) {
  writePage(folder, program, compile([program])[0], plainPage(program.name, title));
  writeLicences(folder, [program], await bundle(folder, PLAYER_SCRIPTS));
}

/**
 * @param {string} folder
 * @param {import("./cargo.js").Program[]} programs
 * @param {string[]} scripts the npm packages that were bundled
 */
function writeLicences(folder, programs, scripts) {
  const values = [
    ...[path.join(CHECKOUT, "tools/licences"), TARGET, ...programs.map((it) => it.package)],
    ...["--scripts", ...scripts.map((name) => path.join(SITE, "node_modules", name))],
  ];
  // The byte order mark tells a browser the encoding, which a plain server does not.
  writeFileSync(path.join(folder, "licences.txt"), `\uFEFF${run("python3", values, programs[0].folder)}`);
}

/**
 * @param {string} folder
 * @param {import("./cargo.js").Program} program
 * @param {string} compiled
 * @param {import("../player/page.js").Page} page
 */
function writePage(folder, program, compiled, page) {
  mkdirSync(folder, { recursive: true });
  prepareForPage(compiled, path.join(folder, `${page.name}.wasm.zst`));
  const icon = path.join(program.folder, "icon.png");
  if (existsSync(icon)) cpSync(icon, path.join(folder, "icon.png"));
  writePlayer(folder, "index.html", page);
}

/**
 * @param {string} folder which has the program, and its icon if there is one
 * @param {string} file
 * @param {import("../player/page.js").Page} page
 */
function writePlayer(folder, file, page) {
  /** @type {Record<string, string>} */
  const values = {
    title: page.title,
    program: `${page.name}.wasm.zst`,
    root: page.hasFront ? ".." : ".",
    icon: existsSync(path.join(folder, "icon.png")) ? "icon.png" : "data:,",
    page: JSON.stringify(page),
  };
  writeFileSync(path.join(folder, file), fill("player/index.html", values));
}

/**
 * Writes scripts and their styles to `assets`.
 * @param {string} folder
 * @param {Record<string, string>} scripts their sources, by their names
 * @returns {Promise<string[]>} the npm packages that went into them
 */
async function bundle(folder, scripts) {
  /** @type {esbuild.BuildOptions} */
  const options = { absWorkingDir: SITE, outdir: path.join(folder, "assets"), target: BROWSERS, format: "esm" };
  // One at a time, so that a page fetches one script and a worklet imports none.
  const build = (/** @type {[string, string]} */ [name, source]) =>
    esbuild.build({
      ...options,
      entryPoints: { [name]: source },
      bundle: true,
      splitting: true,
      minify: true,
      metafile: true,
    });
  const built = await Promise.all(Object.entries(scripts).map(build));
  const inputs = built.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  return [...new Set(inputs.flatMap((input) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(input)?.[1] ?? []))];
}
