import assert from "node:assert/strict";
import test from "node:test";

import { PHONE, picture, pictures, until, useSite } from "./browser.js";

const visit = useSite();
const CANVAS = "#inspector canvas";

/** Opens the inspector, and gives its place once it is drawn to fit that. */
async function open(t, viewport) {
  const page = await visit(t, "tommy/?inspector", { viewport });
  const canvas = await page.waitForSelector(CANVAS, { visible: true });
  await until(() => canvas.evaluate((it) => it.width === it.clientWidth * devicePixelRatio));
  const look = async () => {
    await pictures(page, 15);
    return picture(page, CANVAS);
  };
  return { page, look, box: await canvas.boundingBox() };
}

test("the inspector opens beside the game, and the mouse pauses and steps it", async (t) => {
  const { page, look, box } = await open(t, { width: 1400, height: 700 });
  const game = await (await page.$("#stage")).boundingBox();
  assert(game.width > 400 && box.x >= game.x + game.width);

  await page.mouse.click(box.x + 30, box.y + 16);
  const paused = await look();
  assert((await look()) === paused);
  await page.keyboard.press("F9");
  assert((await look()) !== paused);
  await page.click("#inspect");
  await page.waitForSelector("#inspector", { hidden: true });
});

test("on a phone the inspector has the whole width, and a finger pauses it and points", async (t) => {
  const { page, look, box } = await open(t, PHONE);
  assert(box.width === PHONE.width && box.height > 400);

  await page.touchscreen.tap(box.x + 30, box.y + 20);
  const paused = await look();
  assert((await look()) === paused);
  await page.touchscreen.tap(box.x + 150, box.y + 220);
  assert((await look()) !== paused);
});
