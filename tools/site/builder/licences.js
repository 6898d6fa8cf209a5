// The licences of all that a site contains.

import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";

import { TARGET, packages, run } from "./cargo.js";
import { CHECKOUT, SITE } from "./folders.js";

/**
 * @param {import("./cargo.js").Program[]} programs
 * @param {string[]} scripts the names of the npm packages that were bundled
 */
export function licences(programs, scripts) {
  const { folder } = programs[0];
  const options = ["--target", TARGET, "--edges", "normal,no-proc-macro", "--prefix", "none"];
  const tree = run("cargo", ["tree", ...options, ...programs.flatMap((it) => ["--package", it.package])], folder);
  const linked = new Set(tree.split("\n").map((line) => line.split(" ").slice(0, 2).join(" ")));
  const crates = packages(folder, "--filter-platform", TARGET).filter((it) => linked.has(`${it.name} v${it.version}`));

  const parts = [
    { title: "vga-modex, and Rust’s standard library (MIT OR Apache-2.0)", folder: CHECKOUT },
    ...crates.map((it) => ({ title: heading(it), folder: path.dirname(it.manifest_path) })),
    ...scripts.map((name) => {
      const folder = path.join(SITE, "node_modules", name);
      return { title: heading(JSON.parse(readFileSync(path.join(folder, "package.json"), "utf8"))), folder };
    }),
  ];
  /** @type {Map<string, string[]>} Each text is given once, under all that it covers. */
  const covered = new Map();
  for (const { title, folder } of parts) {
    for (const name of readdirSync(folder).filter((name) => /^(licen[cs]e|copying|notice)(?!s$)/i.test(name))) {
      const text = readFileSync(path.join(folder, name), "utf8").trim();
      covered.set(text, [...(covered.get(text) ?? []), title]);
    }
  }
  const texts = [...covered].map(([text, titles]) => `${titles.join("\n")}\n\n${text}`);
  const contents = `This site contains:\n\n${parts.map((it) => it.title).join("\n")}`;
  // The byte order mark tells a browser the encoding, which a plain server does not.
  return `\uFEFF${[contents, ...texts].join(`\n\n${"=".repeat(79)}\n`)}\n`;
}

/** @param {{name: string, version: string, license?: string | null}} part */
function heading({ name, version, license }) {
  return `${name} ${version}${license ? ` (${license})` : ""}`;
}
