// What any program gets from its page, as `probe.rs` reports it.

import assert from "node:assert/strict";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { PHONE, answer, hold, message, pictures, reaches, until, useSite } from "./browser.js";

const visit = useSite("PROBE");

async function probe(t, options = {}) {
  const lines = [];
  const prepare = async (page) => {
    page.on("console", (line) => lines.push(line.text()));
    await options.prepare?.(page);
  };
  const page = await visit(t, "", { ...options, prepare });
  const says = (pattern) => until(() => pattern.exec(lines.at(-1)));
  const said = (word) => lines.filter((line) => line.startsWith(word)).map((line) => line.split(" ").slice(1));
  return { page, says, said };
}

test("keys go by their place, and text and key names by the layout", async (t) => {
  const { page, says } = await probe(t);
  const browser = await page.createCDPSession();
  const send = (type, code, key) => browser.send("Input.dispatchKeyEvent", { type, code, key });
  await send("keyDown", "KeyZ", "y");
  await says(/keys \[z\] text "y" z-is y/);
  await send("keyUp", "KeyZ", "y");

  await send("keyDown", "Equal", "Dead");
  await browser.send("Input.imeSetComposition", { text: "´", selectionStart: 1, selectionEnd: 1 });
  await send("keyUp", "Equal", "Dead");
  await browser.send("Input.insertText", { text: "é" });
  await says(/keys \[\] text "yé"/);

  for (const key of ["ControlRight", "AltLeft", "Numpad4", "ArrowLeft"]) await page.keyboard.down(key);
  await says(/keys \[alt left right-ctrl keypad-4\]/);
});

test("a phone's keyboard types whole words, corrects them and erases", async (t) => {
  const { page, says } = await probe(t, { viewport: PHONE });
  await page.tap("#more");
  await page.tap("#type");
  await page.waitForSelector("textarea[inputmode=text]:focus");
  const browser = await page.createCDPSession();
  await browser.send("Input.imeSetComposition", { text: "Zoe", selectionStart: 3, selectionEnd: 3 });
  await says(/text "Zoe"/);
  await browser.send("Input.insertText", { text: "Zoë" });
  await says(/keys \[\] text "Zoe\\u\{8\}ë"/);
});

test("the mouse points at the pixel under it, and a click between two frames counts", async (t) => {
  const { page, says, said } = await probe(t);
  const { x, y, width, height } = await (await page.waitForSelector("#stage canvas", { visible: true })).boundingBox();
  await page.mouse.click(x + (width * 80.5) / 320, y + (height * 150.5) / 200, { button: "right" });
  await until(() => said("keys").some((line) => line.join(" ").includes("mouse (80, 150) 2")));
  await says(/mouse \(80, 150\) 0/);
});

test("a gamepad is the first joystick", async (t) => {
  const plugIn = () => {
    const buttons = Array.from({ length: 17 }, (_, number) => ({ pressed: [2, 9, 12].includes(number) }));
    navigator.getGamepads = () => [null, { axes: [0.5, 0], buttons }];
  };
  const { says } = await probe(t, { prepare: (page) => page.evaluateOnNewDocument(plugIn) });
  await says(/stick 16384 -32767 132/);
});

test("the machine has today's date and time, and each visit its own random numbers", async (t) => {
  const { page, said } = await probe(t);
  await page.reload();
  await until(() => said("start").length === 2);
  const [[year, ticks, first], [, , second]] = said("start");
  const day = 86400;
  const behind = (Date.now() / 1000 - ticks / 18.2065) % day;
  assert(Math.min(behind, day - behind) < 300, `${behind} s`);
  assert(Math.abs(year - new Date().getUTCFullYear()) <= 1);
  assert.notEqual(first, second);
});

test("a hidden tab stops the clock, releases the keys and loses the focus", async (t) => {
  const { page, says, said } = await probe(t);
  await page.keyboard.down("KeyA");
  const start = Date.now();
  await hold(page, "F5");
  const other = await page.browserContext().newPage();
  await other.bringToFront();
  await until(() => page.evaluate(() => document.hidden));
  await sleep(4000);
  await page.bringToFront();
  await until(() => said("keys").some((line) => line.at(-1) === "false"));
  await says(/keys \[\].*focus true/);
  await hold(page, "F5");
  const [[before], [later]] = said("time");
  const stopped = Date.now() - start - (later - before);
  assert(stopped > 3500, `it stopped for ${stopped} ms`);
});

test("a loop that never waits leaves the page running", async (t) => {
  const { page, says } = await probe(t);
  await hold(page, "F8");
  await says(/looping/);
  await pictures(page, 10);
  await page.keyboard.down("Space");
  await says(/keys \[space\]/);
});

test("a panic, an error and an end each say so, and the program can start again", async (t) => {
  const { page, said } = await probe(t);
  const endings = {
    F1: /has stopped[^]*main\.rs[^]*<b>a panic<\/b>/,
    F2: /has stopped[^]*an error/,
    F3: /<Probe> & "Co" has ended/,
  };
  for (const [key, words] of Object.entries(endings)) {
    await hold(page, key);
    assert.match(await message(page), words);
    await answer(page, "Start again");
    await reaches(page, "running");
  }
  assert.equal(said("start").length, 4);
});

test("F11 turns fullscreen on and off, with a key held", async (t) => {
  const { page, says } = await probe(t);
  await page.keyboard.down("KeyA");
  for (const isOn of [true, false]) {
    await hold(page, "F11");
    await until(() => page.evaluate((isOn) => Boolean(document.fullscreenElement) === isOn, isOn));
    await says(/keys \[a\]/);
  }
});

for (const hasWorklets of [true, false]) {
  test(`a tone is heard after the first key, ${hasWorklets ? "with" : "without"} worklets`, async (t) => {
    const listen = (hasWorklets) => {
      if (!hasWorklets) delete BaseAudioContext.prototype.audioWorklet;
      const { connect } = AudioNode.prototype;
      AudioNode.prototype.connect = function (target) {
        globalThis.ear = new AnalyserNode(this.context, { fftSize: 8192 });
        connect.call(this, globalThis.ear);
        return connect.call(this, target);
      };
    };
    const { page } = await probe(t, { prepare: (page) => page.evaluateOnNewDocument(listen, hasWorklets) });
    await hold(page, "F4");
    await page.waitForFunction(() => {
      const { ear } = globalThis;
      const levels = new Float32Array(4096);
      ear?.getFloatFrequencyData(levels);
      const loudest = Math.max(...levels);
      return ear && loudest > -50 && Math.abs((levels.indexOf(loudest) * ear.context.sampleRate) / 8192 - 440) < 6;
    });
  });
}

test("whatever keeps a page from starting, it says so", async (t) => {
  const withholding = (ending, reply) => async (page) => {
    await page.setRequestInterception(true);
    page.on("request", (request) => (request.url().endsWith(ending) ? request.respond(reply) : request.continue()));
  };
  const cases = [
    [withholding(".zst", { status: 404 }), /probe\.wasm\.zst: the server answered 404/],
    [withholding(".zst", { body: "<html>" }), /could not start[^]*is damaged/],
    [withholding("player.js", { status: 404 }), /did not arrive/],
    [(page) => page.evaluateOnNewDocument(() => delete globalThis.WebAssembly), /has no WebAssembly/],
  ];
  for (const [prepare, words] of cases) {
    const page = await visit(t, "", { prepare, state: "failed" });
    assert.match(await page.evaluate(() => document.body.innerText), words);
  }
});
