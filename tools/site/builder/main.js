// The command line of `tools/site/build`.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";

import { findProgram } from "./cargo.js";
import { checkOutput, publish } from "./output.js";
import { buildOnePage, buildSite } from "./site.js";
import { checkToolchain } from "./wasm.js";

const USAGE = `Makes a static web site, which works from any folder of a plain file server.

Usage: tools/site/build DIR
       tools/site/build DIR --crate FOLDER [OPTIONS]

The first makes the project's site. The second makes one page, of a program that uses vga_modex::run.
DIR must be new, empty or an earlier build.

  --crate FOLDER    The folder of the program's Cargo.toml
  --bin NAME        Which of its programs, if it has several
  --example NAME    One of its examples instead
  --title TEXT      The page's title [default: the program's name]`;

async function main() {
  const text = /** @type {const} */ ({ type: "string" });
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { crate: text, bin: text, example: text, title: text, help: { type: "boolean", short: "h" } },
  });
  if (values.help) return console.log(USAGE);
  const { crate, bin, example, title } = values;
  if (positionals.length !== 1 || (!crate && (bin ?? example ?? title)) || (bin && example)) {
    throw new Error(`those arguments make no sense\n\n${USAGE}`);
  }
  const [output] = positionals;
  checkOutput(output);
  checkToolchain();

  const draft = mkdtempSync(path.join(tmpdir(), "vga-modex-site-"));
  try {
    if (crate) await buildOnePage(draft, findProgram(crate, { bin, example }), title);
    else await buildSite(draft);
    publish(draft, output);
  } finally {
    rmSync(draft, { recursive: true });
  }
  console.log(`Built ${output}. To try it: python3 -m http.server --directory ${output}`);
}

await main().catch((error) => {
  console.error(`build: ${error.message}`);
  process.exitCode = 1;
});
