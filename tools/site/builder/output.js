// Putting a build in its folder, where it replaces only what an earlier build wrote.

import { cpSync, existsSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";

/** Lists the files of a build. */
const MANIFEST = ".modex-site";

/** @param {string} folder */
export function checkOutput(folder) {
  if (!existsSync(folder) || existsSync(path.join(folder, MANIFEST))) return;
  if (!statSync(folder).isDirectory()) throw new Error(`${folder} is not a folder`);
  // A checkout of a web server's branch has hidden files before it has a site.
  if (readdirSync(folder).some((name) => !name.startsWith("."))) {
    throw new Error(`${folder} holds files that are not an earlier build; name a new or empty folder`);
  }
}

/**
 * @param {string} draft
 * @param {string} folder
 */
export function publish(draft, folder) {
  const manifest = path.join(folder, MANIFEST);
  const earlier = new Set(existsSync(manifest) ? readFileSync(manifest, "utf8").split(/\r?\n/) : []);
  const present = existsSync(folder) ? filesIn(folder) : [];
  const built = filesIn(draft);
  const taken = present.find((file) => built.includes(file) && !earlier.has(file));
  if (taken) throw new Error(`${path.join(folder, taken)} is in the way, and is not from an earlier build`);

  for (const file of present.filter((file) => earlier.has(file))) rmSync(path.join(folder, file));
  writeFileSync(path.join(draft, MANIFEST), built.join("\n"));
  // File by file, since the draft's own folder is private to its owner.
  for (const file of [MANIFEST, ...built]) cpSync(path.join(draft, file), path.join(folder, file));
}

/** @param {string} folder */
function filesIn(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((it) => !it.isDirectory());
  return entries.map((entry) => path.relative(folder, path.join(entry.parentPath, entry.name)));
}
