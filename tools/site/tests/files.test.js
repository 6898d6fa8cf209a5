// Saves and data sets, coming and going.

import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import test from "node:test";

import { BlobReader, TextWriter, ZipReader } from "@zip.js/zip.js";
import { parse } from "smol-toml";

import { CHECKOUT } from "../builder/folders.js";
import {
  addRuntime,
  answer,
  hold,
  message,
  picture,
  pictures,
  reaches,
  scratch,
  storeJunk,
  stored,
  until,
  useSite,
} from "./browser.js";
import { drop, written, zipOf } from "./offering.js";
import { DATA_1994, enterAndSave, native, quickSaves } from "./tommy.js";

const visit = useSite();

function contentsOf(folder) {
  return readdirSync(folder).map((name) => [name, readFileSync(path.join(folder, name))]);
}

/** Plays on the desktop as `enterAndSave` does here. */
function enterAndSaveOnDesktop(t, home) {
  const script = written(t, "keys.txt", "wait 300\npress enter\nwait 300\npress f5\n".repeat(30));
  native([], { MODEX_HOME: home, MODEX_SCRIPT: script });
  const names = readdirSync(home, { recursive: true }).filter((name) => name.endsWith("-quick.toml"));
  return names.map((name) => parse(readFileSync(path.join(home, name), "utf8")));
}

async function allowDownloads(page, downloadPath) {
  const browser = await page.browser().target().createCDPSession();
  const browserContextId = page.browserContext().id;
  await browser.send("Browser.setDownloadBehavior", { behavior: "allow", downloadPath, browserContextId });
}

test("Shift+F12 and Ctrl+F12 download a screenshot and an animation", async (t) => {
  const page = await visit(t, "nibbles/");
  const folder = scratch(t);
  await allowDownloads(page, folder);
  for (const modifier of ["Shift", "Control", "Control"]) {
    await pictures(page, 20);
    await page.keyboard.down(modifier);
    await page.keyboard.press("F12");
    await page.keyboard.up(modifier);
  }
  for (const kind of ["PNG", "GIF"]) {
    const file = path.join(folder, `nibbles.${kind.toLowerCase()}`);
    await until(() => existsSync(file));
    assert(readFileSync(file).subarray(0, 4).includes(kind));
  }
});

test("an export is continued on the desktop", async (t) => {
  const page = await visit(t, "tommy/");
  const saved = await enterAndSave(page);
  const home = scratch(t);
  await allowDownloads(page, home);
  await page.click("#saves");
  await answer(page, "Export");
  const zip = path.join(home, "tommy-saves.zip");
  await until(() => existsSync(zip));
  for (const entry of await new ZipReader(new BlobReader(new Blob([readFileSync(zip)]))).getEntries()) {
    mkdirSync(path.dirname(path.join(home, entry.filename)), { recursive: true });
    writeFileSync(path.join(home, entry.filename), await entry.getData(new TextWriter(), { useWebWorkers: false }));
  }
  const [continued, ...others] = enterAndSaveOnDesktop(t, home);
  assert.deepEqual([continued.run, others], [saved.run, []]);
  assert.notEqual(continued.frames, saved.frames);
});

test("the desktop's folder is continued here, and is added to what is here", async (t) => {
  const home = scratch(t);
  const [saved] = enterAndSaveOnDesktop(t, home);
  const fresh = await visit(t, "tommy/");
  await drop(fresh, home);
  assert.match(await message(fresh), /Added 1 saved game/);
  await answer(fresh, "Restart");
  assert.equal((await enterAndSave(fresh)).run, saved.run);

  const used = await visit(t, "tommy/");
  const own = await enterAndSave(used);
  const before = await stored(used);
  for (const words of [/Added 1 saved game/, /nothing new/]) {
    await drop(used, path.join(home, "tommy"));
    assert.match(await message(used), words);
    await answer(used, "Close");
  }
  const after = await stored(used);
  assert.equal(after[own.name], before[own.name]);
  assert.deepEqual(
    quickSaves(after).map(([, text]) => parse(text).run),
    [own.run, saved.run],
  );
});

test("two tabs that save at once keep both games", async (t) => {
  const first = await visit(t, "tommy/");
  const second = await visit(t, "tommy/", { beside: first });
  for (const page of [first, second]) await page.emulateFocusedPage(true);
  await until(async () => {
    for (const key of ["Enter", "F5"]) await Promise.all([hold(first, key), hold(second, key)]);
    return quickSaves(await stored(first)).length === 2;
  });
  const files = await stored(first);
  assert.equal(new Set(quickSaves(files).map(([, text]) => parse(text).run)).size, 2);
  const [, list] = Object.entries(files).find(([name]) => name.endsWith("/games.toml"));
  assert.equal(parse(list).games.length, 2);
});

test("a tab waits for another's lock without HTTPS too, and gets it when that tab closes", async (t) => {
  const prepare = (page) => page.evaluateOnNewDocument(() => delete Navigator.prototype.locks);
  const first = await visit(t, "README.html", { state: null, prepare });
  const second = await visit(t, "README.html", { state: null, prepare, beside: first });
  const countUp = async () => {
    const store = new globalThis.runtime.Store(() => {});
    for (let turn = 0; turn < 10; turn += 1) {
      const release = await store.lock();
      const count = store.files.get("count")?.bytes.length ?? 0;
      await new Promise((resolve) => setTimeout(resolve, 30));
      await store.change(new Map([["count", { bytes: new Uint8Array(count + 1), modified: 0 }]]));
      release();
    }
  };
  for (const page of [first, second]) await addRuntime(page, "store");
  await Promise.all([first.evaluate(countUp), second.evaluate(countUp)]);
  assert.equal((await stored(first)).count.length, 20);

  const lock = async () => void (await new globalThis.runtime.Store(() => {}).lock());
  await second.evaluate(lock);
  await assert.rejects(first.evaluate(lock), /another tab/);
  await second.close();
  await first.evaluate(lock);
});

test("full storage gets a message and keeps what it had", async (t) => {
  // The browser remembers the room that it has, so the quota is set before the game's first visit.
  const page = await visit(t, "", { state: null });
  const browser = await page.createCDPSession();
  await browser.send("Storage.overrideQuotaForOrigin", { origin: new URL(page.url()).origin, quotaSize: 600_000 });
  await page.goto(`${page.url()}tommy/`);
  await reaches(page, "running");
  await enterAndSave(page);
  const before = quickSaves(await stored(page));
  let count = 0;
  for (const length of [60_000, 4000, 200]) while (await storeJunk(page, `junk/${count}`, length)) count += 1;
  await hold(page, "F5");
  await page.waitForSelector("#notice::-p-text(is full)");
  assert.deepEqual(quickSaves(await stored(page)), before);
});

test("forbidden storage gets a message, and the game runs", async (t) => {
  const forbid = () => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    Object.defineProperty(globalThis, "indexedDB", { get });
  };
  const page = await visit(t, "tommy/", { prepare: (page) => page.evaluateOnNewDocument(forbid) });
  await page.waitForSelector("#notice::-p-text(does not let this site store)");
  for (let turn = 0; turn < 6; turn += 1) for (const key of ["Enter", "F5"]) await hold(page, key);
  assert(await page.$("body[data-state=running]"));
});

/** Offers a data set, and gives the id of the set that is then being played. */
async function played(t, offer) {
  const page = await visit(t, "tommy/");
  await pictures(page, 60);
  const title = await picture(page);
  await offer(page);
  await until(async () => (await picture(page)) !== title);
  return (await enterAndSave(page)).source.set.id;
}

test("1994 data plays from a folder, and from an untidy zip that is picked", async (t) => {
  const untidy = contentsOf(DATA_1994).flatMap(([name, bytes], index) => [
    [`disk/Tommy/${index % 2 ? name : name.toLowerCase()}`, bytes],
    [`__MACOSX/disk/Tommy/._${name}`, [0]],
    [`__MACOSX/disk/Tommy/${name}`, [0]],
  ]);
  const zip = written(t, "DISK.ZIP", await zipOf([...untidy, ["disk/Tommy/MOVIE.AVI", Buffer.alloc(9 << 20)]]));
  const fromFolder = await played(t, (page) => drop(page, DATA_1994));
  const fromZip = await played(t, async (page) => {
    await page.click("#episode");
    const [chooser] = await Promise.all([page.waitForFileChooser(), answer(page, "Choose a zip")]);
    await chooser.accept([zip]);
  });
  assert.equal(fromZip, fromFolder);
  assert.match(fromZip, /[0-9a-f]{8}/);
});

test("a drop on the front page is played too", async (t) => {
  const page = await visit(t, "", { state: null });
  await drop(page, DATA_1994);
  const frame = await (await page.waitForSelector("iframe")).contentFrame();
  await reaches(frame, "running");
  await until(async () => (await enterAndSave(page)).source.rule_set !== "episode");
});

test("an episode's folder plays what was built in it", async (t) => {
  const folder = scratch(t);
  writeFileSync(path.join(folder, "episode.toml"), "");
  cpSync(path.join(CHECKOUT, "game/data/built-in/first-steps"), path.join(folder, "data"), { recursive: true });
  const page = await visit(t, "tommy/");
  await drop(page, folder);
  await until(async () => {
    await page.click("#episode");
    const isPlaying = /Built-in episodes/.test(await message(page));
    await answer(page, "Close");
    return isPlaying;
  });
  assert.equal((await enterAndSave(page)).source.set.id, "tommys-adventures");
});

test("what cannot be played gets a clear message, and the game goes on", async (t) => {
  const page = await visit(t, "tommy/");
  const saved = await enterAndSave(page);
  const data = contentsOf(DATA_1994);
  const liar = await zipOf([["GAME.DAT", Buffer.alloc(32 << 20)]]);
  const directory = liar.lastIndexOf("PK\x01\x02");
  liar.writeUInt32LE(100, directory + 24);
  const big = Buffer.alloc(8 << 20);
  const imploded = await zipOf([["GAME.DAT", Buffer.from("junk")]]);
  imploded.writeUInt16LE(6, imploded.lastIndexOf("PK\x01\x02") + 10);
  const cases = [
    ["game.tar.gz", "junk", /game\.tar\.gz is not a zip file\. Unpack it/],
    ["imploded.zip", imploded, /GAME\.DAT: it is packed in an unusual way/],
    ["locked.zip", await zipOf(data, { password: "tommy" }), /it has a password/],
    ["notes.txt", "Buy floppies.", /no GAME\.DAT/],
    ["cut.zip", (await zipOf(data)).subarray(0, 999), /cut\.zip is not a zip file/],
    ["lacking.zip", await zipOf(data.filter(([name]) => name !== "YARD.LEV")), /YARD\.LEV: the file is missing/i],
    ["<img src=x>.zip", await zipOf([["GAME.DAT", Buffer.from("junk")]]), /<img src=x>\/GAME\.DAT/],
    ["sources.zip", await zipOf([["mine/episode.toml", []]]), /modex build \. -o data/],
    ["huge.zip", await zipOf([["GAME.DAT", Buffer.alloc(9 << 20)]]), /GAME\.DAT: it is larger than 8 MiB/],
    ["bomb.zip", await zipOf([..."123456789"].map((name) => [name, big]).concat(data)), /more than 64 MiB/],
    ["liar.zip", liar, /nothing was changed[^]*GAME\.DAT/],
    ["Cargo.toml", "[package]", /no saved games/],
  ];
  for (const [name, bytes, words] of cases) {
    await drop(page, written(t, name, bytes));
    assert.match(await message(page), words);
    await answer(page, "Close");
  }
  const later = await enterAndSave(page);
  assert.deepEqual([later.run, later.frames > saved.frames], [saved.run, true]);
});
