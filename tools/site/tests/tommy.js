// Playing Tommy without knowing its menus or its levels.

import { execFileSync } from "node:child_process";
import path from "node:path";

import { parse } from "smol-toml";

import { CHECKOUT } from "../builder/folders.js";
import { hold, stored, until } from "./browser.js";

export const FULL_RUN = path.join(CHECKOUT, "assets/first-steps/demos/full-run.demo");
export const DATA_1994 = path.join(CHECKOUT, "game/tests/reference/data");

/** Runs the desktop's game, which TOMMY names. */
export function native(values, variables = {}) {
  const env = { ...process.env, ...variables };
  return execFileSync(process.env.TOMMY, values, { encoding: "utf8", maxBuffer: Infinity, env });
}

export function quickSaves(files) {
  return Object.entries(files).filter(([name]) => name.endsWith("-quick.toml"));
}

/** Presses F5, after `first` if that is given, until there is a new quick save inside a level. */
export async function quickSave(page, first) {
  const before = await stored(page);
  return until(async () => {
    if (first) await hold(page, first);
    await hold(page, "F5");
    const [name, text] = quickSaves(await stored(page)).find(([name, text]) => before[name] !== text) ?? [];
    // One on the map may be followed by a level's card, during which F5 does nothing.
    const save = name && { name, ...parse(text) };
    return save?.between_levels === undefined && save;
  });
}

/** Takes the first choice of every menu, which leads into a level. */
export function enterAndSave(page) {
  return quickSave(page, "Enter");
}
