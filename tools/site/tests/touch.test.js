import assert from "node:assert/strict";
import test from "node:test";

import { PHONE, pictures, reaches, storeJunk, stored, until, useSite } from "./browser.js";
import { quickSave } from "./tommy.js";

const visit = useSite();
const LEVEL_PHONE = { ...PHONE, width: 844, height: 340, isLandscape: true };

/** A point of a control, in its radii from its middle. */
async function spot(page, selector, across = 0, down = 0) {
  const { x, y, width, height } = await (await page.$(selector)).boundingBox();
  return [x + (width / 2) * (1 + across), y + (height / 2) * (1 + down)];
}

async function tap(page, ...where) {
  await page.touchscreen.tap(...(await spot(page, ...where)));
  await pictures(page, 12);
}

async function holds(page, ...names) {
  const down = () => page.$$eval("#touch .down", (all) => all.map((it) => it.id.slice("touch-".length)));
  await until(async () => String((await down()).sort()) === String(names));
}

test("a game is named and played by touch alone, with several fingers that slide", async (t) => {
  const page = await visit(t, "tommy/", { viewport: PHONE });
  // A name is asked for once there is another game. This one cannot be continued.
  await storeJunk(page, "tommy/set-sun-scarab/game-1-checkpoint.toml", 10);
  await page.reload();
  await reaches(page, "running");
  await tap(page, "#stage");
  assert.match(await page.$eval("#notice", (it) => it.textContent), /choose with A/);
  await until(async () => {
    // Right adds a letter to a name.
    await tap(page, "#pad", 0.7, 0);
    await tap(page, "#touch-A");
    return /name = "A+"/.test(Object.values(await stored(page)).join());
  });

  const start = await quickSave(page, "Enter");
  const left = await page.touchscreen.touchStart(...(await spot(page, "#pad", 0.7, 0)));
  const right = await page.touchscreen.touchStart(...(await spot(page, "#touch-X")));
  await holds(page, "Right", "X");
  await pictures(page, 30);
  assert((await quickSave(page)).snapshot.tommy.character.body.x > start.snapshot.tommy.character.body.x);

  await left.move(...(await spot(page, "#pad", -1.1, -1.1)));
  const [shoot, jump] = [await spot(page, "#touch-X"), await spot(page, "#touch-A")];
  await right.move((shoot[0] + jump[0]) / 2, (shoot[1] + jump[1]) / 2);
  await holds(page, "A", "Left", "Up", "X");
  await left.end();
  await right.move(...jump);
  await holds(page, "A");
  await right.end();
  await holds(page);
});

test("the controls are on the screen, apart and large enough, upright and level", async (t) => {
  const page = await visit(t, "tommy/", { viewport: PHONE });
  const sizes = [
    [320, 548],
    [390, 750],
    [820, 1100],
    [667, 331],
    [844, 340],
    [1180, 750],
  ];
  for (const [width, height] of sizes) {
    await page.setViewport({ ...PHONE, width, height });
    const boxes = await page.$$eval("#touch > div, #more, #front", (all) =>
      all.map((it) => ({ id: it.id, isRound: it.className === "round", ...it.getBoundingClientRect().toJSON() })),
    );
    for (const box of boxes.filter((it) => it.width > 0)) {
      const where = `${box.id} at ${width}×${height}`;
      assert(box.left >= 0 && box.top >= 0 && box.right <= width && box.bottom <= height, where);
      assert(box.id === "front" || Math.min(box.width, box.height) >= 36, where);
      const touches = (it) => it.left < box.right && box.left < it.right && it.top < box.bottom && box.top < it.bottom;
      const covered = boxes.filter((it) => it !== box && !(it.isRound && box.isRound) && touches(it));
      assert.deepEqual(
        covered.map((it) => it.id),
        [],
        where,
      );
    }
  }
});

test("Nibbles is started and given up by touch", async (t) => {
  const lines = [];
  const prepare = (page) => page.on("console", (line) => lines.push(line.text()));
  const page = await visit(t, "nibbles/", { viewport: LEVEL_PHONE, prepare });
  await pictures(page, 30);
  await tap(page, "#touch-A");
  await until(async () => {
    await tap(page, "#touch-Start");
    return lines.some((line) => /Quitter/.test(line));
  });
});
