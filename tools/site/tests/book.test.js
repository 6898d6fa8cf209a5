// The book's figures and exercises, as a reader works them.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, picture, reaches, until, useSite } from "./browser.js";

const visit = useSite();

async function figure(page, index, selector = ".live") {
  const element = (await page.$$(selector))[index];
  await element.scrollIntoView();
  return element;
}

/** Waits until a pixel of the top-left 320 × 200 has this colour. */
function shows(figure, x, y, colour) {
  const read = (canvas, x, y) => [...canvas.getContext("2d").getImageData(x, 2 * y, 1, 1).data].slice(0, 3).join();
  return until(async () => (await figure.$eval(".screen canvas", read, x, y)) === colour);
}

async function rewrite(figure, change) {
  const field = await figure.$("textarea");
  const text = change(await field.evaluate((it) => it.value));
  await field.evaluate((it) => (it.focus(), it.select()));
  await field.frame.page().keyboard.sendCharacter(text);
}

const words = (figure, selector) => figure.$eval(selector, (it) => it.innerText);
const [BLUE, YELLOW] = ["0,0,170", "255,255,85"];

test("a switch changes the script, the planes and the picture, and a slip is named", async (t) => {
  const page = await visit(t, "docs/book/04-planes.html");
  const mask = await figure(page, 2);
  await shows(mask, 81, 100, YELLOW);
  await shows(mask, 82, 100, BLUE);
  await (await mask.$("[aria-label$='bit 2 PLANE_2']")).click();
  await shows(mask, 82, 100, YELLOW);
  assert.match(await mask.$eval("textarea", (it) => it.value), /MAP_MASK, 0b00000111/);
  assert.match(await words(mask, ".planes tr:nth-child(4)"), /● 2\s+00\s+01\s+01\s+0E/);

  await rewrite(mask, (text) => text.replace("16000, 1", "16000, 300"));
  await until(async () => (await words(mask, ".slip")) === "line 5: the byte 300 is not between 0 and 255");
  await rewrite(mask, () => "mode(0x13)\nloop { fill(VIDEO, 64000, 1) }");
  await shows(mask, 82, 100, BLUE);
});

test("an exercise refuses its starting point and takes an answer of the reader's own, on a phone", async (t) => {
  const page = await visit(t, "docs/book/04-planes.html", { viewport: PHONE });
  const exercise = await figure(page, 0, ".exercise");
  const check = async () => {
    await exercise.$eval(".check", (button) => button.click());
    return words(exercise, ".verdict");
  };
  assert.match(await check(), /^Not yet. The first wrong pixel is at x = 160, y = 0/);
  await rewrite(exercise, (text) => text.replace("let x", "outw 3C4 0402\nlet x"));
  assert.match(await check(), /^Solved/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);

  await page.reload();
  await reaches(page, "running");
  assert.match(await page.$eval(".exercise textarea", (it) => it.value), /outw 3C4 0402/);
});

test("a figure takes keys, and a Rust listing runs with the inspector", async (t) => {
  const page = await visit(t, "docs/book/13-keyboard.html");
  const keys = await figure(page, 0);
  await shows(keys, 160, 100, "85,255,85");
  await (await keys.$(".screen")).focus();
  await page.keyboard.press("ArrowLeft");
  await until(async () => /0x4B[^]*0xCB/.test(await words(keys, ".printed")));

  await page.goto(page.url().replace("13-keyboard", "09-scrolling"));
  await page.goto(await page.$eval("a.run", (link) => link.href));
  await reaches(page, "running");
  const first = await picture(page);
  await until(async () => (await picture(page)) !== first);
  assert.equal(await page.title(), "9. Scrolling and the split screen");
  await page.keyboard.press("F12");
  await page.waitForSelector("#inspector:not([hidden])");
});
