import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import test from "node:test";
import { gzipSync } from "node:zlib";

import { addRuntime, hold, pictures, reaches, until, useSite } from "./browser.js";
import { FULL_RUN, enterAndSave, native, quickSave } from "./tommy.js";

const visit = useSite();

test("Tommy is played from the title into a level, saved, reloaded and continued", async (t) => {
  const page = await visit(t, "tommy/");
  const start = await enterAndSave(page);
  await hold(page, "ArrowRight", 30);
  const moved = await quickSave(page);
  assert(moved.snapshot.tommy.character.body.x > start.snapshot.tommy.character.body.x);

  await page.reload();
  await reaches(page, "running");
  const continued = await enterAndSave(page);
  assert.deepEqual([continued.name, continued.run], [moved.name, moved.run]);
});

test("a replay's trace is the desktop's", async (t) => {
  const page = await visit(t, "README.html", { state: null });
  await addRuntime(page, "computer", "program");
  const { trace, failure } = await page.evaluate(
    async (demo) => {
      const module = await globalThis.runtime.fetchProgram("tommy/tommy.wasm.zst");
      let trace = "";
      const { failure } = await new globalThis.runtime.Computer(document.body).run(module, {
        commandLine: ["tommy", "--replay=run.demo", "--trace"],
        files: new Map([["run.demo", new TextEncoder().encode(demo)]]),
        print: (text) => (trace += text),
      });
      return { trace, failure };
    },
    readFileSync(FULL_RUN, "utf8"),
  );
  assert.equal(failure, undefined);
  const expected = native(["--replay", FULL_RUN, "--trace"]).split("\n");
  assert(expected.length > 5000);
  assert.deepEqual(trace.split("\n"), expected);
});

test("Tommy's page is at most 2.5 MB gzipped", (t) => {
  const inside = (folder) => readdirSync(path.join(process.env.SITE, folder)).map((name) => path.join(folder, name));
  const files = [...inside("tommy"), ...inside("assets")].map((file) =>
    readFileSync(path.join(process.env.SITE, file)),
  );
  const size = files.reduce((sum, bytes) => sum + gzipSync(bytes).length, 0);
  t.diagnostic(`${size} bytes`);
  assert(size <= 2_500_000, `${size} bytes`);
});

test("the picture is 4:3 and fills its room, whatever the window's shape", async (t) => {
  const page = await visit(t, "tommy/");
  for (const [width, height] of [
    [1400, 500],
    [500, 900],
    [333, 777],
  ]) {
    await page.setViewport({ width, height });
    await until(async () => {
      const [shown, room] = await Promise.all(
        ["#stage canvas", "#stage"].map(async (it) => (await page.$(it)).boundingBox()),
      );
      const fitting = Math.min(room.width, (room.height * 4) / 3);
      return shown && Math.abs(shown.width - fitting) < 2 && Math.abs(shown.height - (fitting * 3) / 4) < 2;
    });
  }
});

for (const game of ["nibbles", "tanks"]) {
  test(`${game} starts a game from its menu`, async (t) => {
    const page = await visit(t, `${game}/`);
    await pictures(page, 30);
    const middle = () =>
      page.$eval("#stage canvas", (it) => [...it.getContext("2d").getImageData(0, it.height / 2, it.width, 1).data]);
    const menu = await middle();
    await until(async () => {
      await hold(page, "Enter");
      return (await middle()).filter((value, index) => value !== menu[index]).length > menu.length / 4;
    });
    assert.equal(await page.$("dialog[open]"), null);
  });
}

test("the front page plays Tommy, and all that it and the manual point to is there", async (t) => {
  const page = await visit(t, "", { state: null });
  await page.waitForSelector("#demo.live canvas");
  const { missing, visited } = await page.evaluate(async () => {
    const [missing, addresses] = [[], new Set([location.href])];
    for (const address of addresses) {
      const response = await fetch(address);
      if (!response.ok) missing.push(address);
      if (!response.headers.get("content-type")?.includes("html")) continue;
      const linked = new DOMParser().parseFromString(await response.text(), "text/html");
      for (const it of linked.querySelectorAll("[href], [src]")) {
        const { origin, pathname } = new URL(it.getAttribute("href") ?? it.getAttribute("src"), address);
        if (origin === location.origin) addresses.add(origin + pathname);
      }
    }
    return { missing, visited: [...addresses].join(" ") };
  });
  assert.deepEqual(missing, []);
  for (const part of ["docs/book/15-game.html", "docs/hardware.html", "docs/images/book/"]) {
    assert(visited.includes(part), part);
  }
  const licences = readFileSync(path.join(process.env.SITE, "licences.txt"), "utf8");
  for (const part of ["oplon", "toml_edit", "@zip.js/zip.js", "smol-toml", "Redistribution and use"]) {
    assert(licences.includes(part), part);
  }
});
