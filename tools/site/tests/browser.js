// A browser on a plain file server, with the site that SITE names in one of its folders.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import * as esbuild from "esbuild";
import puppeteer from "puppeteer-core";
import sirv from "sirv";

import { SITE } from "../builder/folders.js";

const FOLDER = "/some/folder";
const PATIENCE_MS = 60000;
const isFirefox = /firefox/.test(process.env.BROWSER ?? "");

export const PHONE = { width: 390, height: 750, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

/** A new folder, which goes when the test ends. */
export function scratch(test) {
  const folder = mkdtempSync(path.join(tmpdir(), "site-test-"));
  test.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

export async function serve(site) {
  const files = sirv(site, { dev: true });
  const server = createServer((request, response) => {
    request.url = request.url.startsWith(FOLDER) ? request.url.slice(FOLDER.length) : "/outside-the-site";
    files(request, response);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { url: `http://127.0.0.1:${server.address().port}${FOLDER}/`, close: () => server.close() };
}

export function launch() {
  const executablePath = execFileSync("which", [process.env.BROWSER ?? "chromium"], { encoding: "utf8" }).trim();
  const args = ["--disable-gpu", "--disable-quic", "--disable-component-update"];
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  return puppeteer.launch(isFirefox ? { browser: "firefox", executablePath } : { executablePath, args });
}

/** Gives a file's tests `visit`, which opens a page with storage of its own unless `beside` another. */
export function useSite(variable = "SITE") {
  let browser, server;
  before(async () => {
    assert(process.env[variable], `set ${variable} to a built site, as .ci/site does`);
    [browser, server] = await Promise.all([launch(), serve(process.env[variable])]);
  });
  after(async () => {
    await browser?.close();
    server?.close();
  });

  return async function visit(test, address, { viewport, prepare, beside, state = "running" } = {}) {
    const context = beside?.browserContext() ?? (await browser.createBrowserContext());
    const page = await context.newPage({ type: "window" });
    page.setDefaultTimeout(PATIENCE_MS);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      if (/^http/.test(request.url()) && !request.url().startsWith(server.url)) faults.push(request.url());
    });
    test.after(async () => {
      await (beside ? page.close().catch(() => {}) : context.close());
      assert.deepEqual(faults, []);
    });
    await page.setViewport(viewport ?? { width: 900, height: 600 });
    // Nothing may depend on JSPI.
    await page.evaluateOnNewDocument(() => delete WebAssembly.Suspending && delete WebAssembly.promising);
    await prepare?.(page);
    await page.goto(server.url + address);
    if (state) await reaches(page, state);
    return page;
  };
}

/** Gives a page the exports of some of the runtime's modules, as `runtime`. */
export function addRuntime(page, ...modules) {
  const contents = modules.map((name) => `export * from "./runtime/${name}.js";`).join("");
  const options = { stdin: { contents, resolveDir: SITE }, bundle: true, write: false, globalName: "runtime" };
  return page.addScriptTag({ content: esbuild.buildSync(options).outputFiles[0].text });
}

export function reaches(page, state) {
  return page.waitForSelector(`body[data-state=${state}]`);
}

/** Repeats `attempt` until it gives something. */
export async function until(attempt) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(50)) {
    const result = await attempt();
    if (result) return result;
  }
  assert.fail(`this never came true: ${attempt}`);
}

/** Lets the display show so many pictures, however slow the machine is. */
export function pictures(page, count) {
  return page.evaluate(async (count) => {
    for (let shown = 0; shown < count; shown += 1) await new Promise(requestAnimationFrame);
  }, count);
}

export async function hold(page, key, count = 4) {
  await page.keyboard.down(key);
  await pictures(page, count);
  await page.keyboard.up(key);
  await pictures(page, 6);
}

/** The text of each stored file, by its path. */
export function stored(page) {
  return page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("vga-modex"));
    const table = database.transaction("files").objectStore("files");
    const [paths, files] = await Promise.all([done(table.getAllKeys()), done(table.getAll())]);
    database.close();
    return Object.fromEntries(paths.map((path, index) => [path, new TextDecoder().decode(files[index].bytes)]));
  });
}

/** Stores a file of `length` random bytes, and says whether there was room. */
export function storeJunk(page, name, length) {
  return page.evaluate(
    async (name, length) => {
      const opening = indexedDB.open("vga-modex");
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const writing = opening.result.transaction("files", "readwrite");
      writing.objectStore("files").put({ bytes: crypto.getRandomValues(new Uint8Array(length)), modified: 0 }, name);
      opening.result.close();
      return new Promise((resolve) => {
        writing.oncomplete = () => resolve(true);
        writing.onabort = () => resolve(false);
      });
    },
    name,
    length,
  );
}

/** The open message's text. */
export async function message(page) {
  return (await page.waitForSelector("dialog[open]")).evaluate((dialog) => dialog.innerText);
}

export function answer(page, label) {
  return page.locator(`dialog[open] button::-p-text(${label})`).click();
}

export function picture(page, selector = "#stage canvas") {
  return page.$eval(selector, (canvas) => canvas.toDataURL());
}
