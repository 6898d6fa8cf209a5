// From a Rust program to a WebAssembly file that can wait.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

import { WAITING_IMPORTS } from "../runtime/program.js";
import { TARGET, run } from "./cargo.js";

const OLDEST_WASM_OPT = 116;
const CARGO_SETTINGS = [
  'profile.web.inherits="release"',
  'profile.web.opt-level="s"',
  "profile.web.lto=true",
  "profile.web.codegen-units=1",
  // As on a desktop. The default is an eighth of that.
  `target.${TARGET}.rustflags=["-Clink-arg=-zstack-size=${8 << 20}"]`,
];
/** What Rust uses by default. Every browser since 2021 has them. */
const FEATURES = [
  "bulk-memory",
  "multivalue",
  "mutable-globals",
  "nontrapping-float-to-int",
  "reference-types",
  "sign-ext",
];

/** Names all that is missing, with the commands that install it. */
export function checkToolchain() {
  /** @type {(command: string, ...values: string[]) => string} */
  const ask = (command, ...values) => spawnSync(command, values, { encoding: "utf8" }).stdout?.trim() ?? "";
  const missing = [];
  const library = ask("rustc", "--print", "target-libdir", "--target", TARGET);
  if (!library) missing.push("Rust is missing; install it with rustup, from https://rustup.rs");
  if (!existsSync(library))
    missing.push(`Rust’s ${TARGET} target is missing; install it with \`rustup target add ${TARGET}\``);
  if (!(Number(/version (\d+)/.exec(ask("wasm-opt", "--version"))?.[1]) >= OLDEST_WASM_OPT)) {
    missing.push(`wasm-opt ${OLDEST_WASM_OPT} or later is missing; install it with \`npm install --global binaryen\``);
  }
  if (missing.length > 0) throw new Error(missing.join("\nbuild: "));
}

/**
 * Compiles programs of one workspace.
 * @param {import("./cargo.js").Program[]} programs
 * @returns {string[]} their files, in the same order
 */
export function compile(programs) {
  const options = [
    ...["--target", TARGET, "--profile", "web", "--message-format", "json-render-diagnostics"],
    ...CARGO_SETTINGS.flatMap((setting) => ["--config", setting]),
    ...programs.flatMap((it) => ["--package", it.package, `--${it.kind}`, it.name]),
  ];
  const lines = run("cargo", ["build", ...options], programs[0].folder).split("\n");
  const artifacts = lines.filter((line) => line.startsWith("{")).map((line) => JSON.parse(line));
  return programs.map(({ name }) => artifacts.find((it) => it.executable && it.target.name === name).executable);
}

/**
 * @param {string} compiled
 * @param {string} output
 */
export function makeResumable(compiled, output) {
  run("wasm-opt", [
    compiled,
    ...FEATURES.map((feature) => `--enable-${feature}`),
    "--asyncify",
    `--pass-arg=asyncify-imports@${WAITING_IMPORTS.map((name) => `modex.${name}`).join(",")}`,
    "-O1",
    "--strip-debug",
    ...["--output", output],
  ]);
}
