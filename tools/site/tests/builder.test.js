import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import test from "node:test";

import { SITE } from "../builder/folders.js";
import { checkOutput, publish } from "../builder/output.js";
import { scratch } from "./browser.js";

function folderOf(t, ...names) {
  const folder = scratch(t);
  for (const name of names) writeFileSync(path.join(folder, name), name);
  return folder;
}

test("a build replaces an earlier one, and nobody else's files", (t) => {
  assert.throws(() => checkOutput(folderOf(t, "index.html")), /not an earlier build/);
  const output = folderOf(t, ".nojekyll");
  checkOutput(output);
  publish(folderOf(t, "index.html", "old.js"), output);
  writeFileSync(path.join(output, "CNAME"), "");
  checkOutput(output);
  assert.throws(() => publish(folderOf(t, "CNAME"), output), /CNAME is in the way/);
  publish(folderOf(t, "index.html", "new.js"), output);
  assert.deepEqual(readdirSync(output).sort(), [".modex-site", ".nojekyll", "CNAME", "index.html", "new.js"]);
});

test("all that is missing is named, with the command that installs it", (t) => {
  const command = [path.join(SITE, "builder/main.js"), scratch(t)];
  const { status, stderr } = spawnSync(process.execPath, command, { env: { PATH: scratch(t) }, encoding: "utf8" });
  assert.equal(status, 1);
  assert.match(stderr, /rustup target add wasm32-unknown-unknown[^]*install --global binaryen/);
});
