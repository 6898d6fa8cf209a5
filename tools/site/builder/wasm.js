// From a Rust program to a WebAssembly file that can wait.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";

import zstd from "@bokuweb/zstd-wasm";

import { WAITING_IMPORTS } from "../runtime/program.js";
import { TARGET, run } from "./cargo.js";

const OLDEST_WASM_OPT = 116;
const ZSTD_LEVEL = 19;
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

/**
 * Functions that never wait, by their mangled names. Asyncify must assume that any indirect call
 * may, and without this list it grows the code by a half.
 */
const NEVER_WAITING = [
  "*4core9panicking*",
  "*alloc_error*",
  "*rust_oom*",
  "*serde_core*",
  "*clap_builder*",
  "_ZN4toml*",
  "_ZN9toml_edit*",
  "_ZN11toml_parser*",
];

// Only once: a second call swaps its memory some time after it has returned.
await zstd.init();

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
  if (!ask("python3", "--version")) missing.push("Python 3 is missing; install it from https://www.python.org");
  if (missing.length > 0) throw new Error(missing.join("\nbuild: "));
}

/**
 * Compiles programs of one workspace.
 * @param {import("./cargo.js").Program[]} programs
 * @param {string[]} [smallest] packages whose size matters more than their speed
 * @returns {string[]} their files, in the same order
 */
export function compile(programs, smallest = []) {
  const settings = [...CARGO_SETTINGS, ...smallest.map((name) => `profile.web.package.${name}.opt-level="z"`)];
  const options = [
    ...["--target", TARGET, "--profile", "web", "--message-format", "json-render-diagnostics"],
    ...settings.flatMap((setting) => ["--config", setting]),
    ...programs.flatMap((it) => ["--package", it.package, `--${it.kind}`, it.name]),
  ];
  const lines = run("cargo", ["build", ...options], programs[0].folder).split("\n");
  const artifacts = lines.filter((line) => line.startsWith("{")).map((line) => JSON.parse(line));
  return programs.map(({ name }) => artifacts.find((it) => it.executable && it.target.name === name).executable);
}

/**
 * Makes a program able to wait, and compresses it.
 * @param {string} compiled
 * @param {string} output
 */
export function prepareForPage(compiled, output) {
  const values = [
    compiled,
    ...FEATURES.map((feature) => `--enable-${feature}`),
    "--asyncify",
    `--pass-arg=asyncify-imports@${WAITING_IMPORTS.map((name) => `modex.${name}`).join(",")}`,
    `--pass-arg=asyncify-removelist@${NEVER_WAITING.join(",")}`,
    "-O1",
    // Copies of one generic function then lie together, and compress better.
    "--reorder-functions-by-name",
    "--strip-debug",
    ...["--output", output],
  ];
  // Its messages are shown only if it fails, since it warns of each name that a program lacks.
  const { status, stderr } = spawnSync("wasm-opt", values, { encoding: "utf8", maxBuffer: Infinity });
  if (status !== 0) throw new Error(`wasm-opt failed on ${compiled}\n${stderr.slice(0, 2000)}`);
  writeFileSync(output, zstd.compress(readFileSync(output), ZSTD_LEVEL));
}
