// What Cargo knows of a crate.

import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import path from "node:path";

export const TARGET = "wasm32-unknown-unknown";

/**
 * @typedef {object} Package
 * @property {string} name
 * @property {string} manifest_path
 * @property {string | null} default_run
 * @property {{name: string, kind: string[]}[]} targets
 */

/** @typedef {{folder: string, package: string, kind: "bin" | "example", name: string}} Program */

/**
 * Runs a command, with its messages on the terminal, and gives its output.
 * @param {string} command
 * @param {string[]} values
 * @param {string} [folder]
 */
export function run(command, values, folder) {
  const { status, stdout, error } = spawnSync(command, values, {
    cwd: folder,
    encoding: "utf8",
    maxBuffer: Infinity,
    stdio: ["ignore", "pipe", "inherit"],
  });
  if (status !== 0) throw new Error(`\`${command} ${values[0]}\` failed${error ? `: ${error.message}` : ""}`);
  return stdout;
}

/**
 * @param {string} folder
 * @param {{bin?: string, example?: string}} choice
 * @returns {Program}
 */
export function findProgram(folder, { bin, example }) {
  const manifest = path.join(folder, "Cargo.toml");
  if (!existsSync(manifest)) throw new Error(`there is no ${manifest}`);
  /** @type {Package[]} */
  const packages = JSON.parse(run("cargo", ["metadata", "--format-version=1", "--no-deps"], folder)).packages;
  const found = packages.find((it) => realpathSync(it.manifest_path) === realpathSync(manifest));
  if (!found) throw new Error(`${manifest} is a workspace; give --crate the folder of one of its packages`);

  /** @param {string} kind */
  const named = (kind) => found.targets.filter((it) => it.kind.includes(kind)).map((it) => it.name);
  const kind = example ? "example" : "bin";
  const name = example ?? bin ?? found.default_run ?? (named(kind).length === 1 ? named(kind)[0] : "");
  if (!named(kind).includes(name)) {
    const choices = ["bin", "example"].flatMap((kind) => named(kind).map((name) => `--${kind} ${name}`));
    throw new Error(choices.length ? `choose one of: ${choices.join(", ")}` : `${found.name} has no program`);
  }
  return { folder, package: found.name, kind, name };
}
