// The page that runs a user's DOS programs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import test from "node:test";

import { CHECKOUT } from "../builder/folders.js";
import { answer, hold, message, picture, pictures, reaches, scratch, until, useSite } from "./browser.js";
import { drop, written, zipOf } from "./offering.js";

const visit = useSite();

/** Adds a byte to RUNS, and ends with that file's length as its status. */
const COUNTER = `
  org 100h
  mov ax, 6C00h
  mov bx, 2
  xor cx, cx
  mov dx, 11h
  mov si, name
  int 21h
  xchg bx, ax
  mov ax, 4202h
  xor cx, cx
  xor dx, dx
  int 21h
  push ax
  mov ah, 40h
  inc cx
  int 21h
  pop ax
  add ax, 4C01h
  int 21h
  name: db "RUNS", 0`;

function assemble(t, source) {
  const cwd = scratch(t);
  execFileSync("nasm", [source, "-o", "made"], { cwd });
  return readFileSync(path.join(cwd, "made"));
}

test("a dropped zip's game is chosen and played", async (t) => {
  const game = assemble(t, path.join(CHECKOUT, "vga-modex/dos/examples/bricks/BRICKS.ASM"));
  const zip = await zipOf([
    ["Games/SETUP.COM", [0xc3]],
    ["Games/BRICKS.COM", game],
  ]);
  const page = await visit(t, "dos/", { state: "empty" });
  await drop(page, written(t, "bricks.zip", zip));
  assert.match(await message(page), /BRICKS.COM\s+SETUP.COM/);
  await answer(page, "BRICKS.COM");
  await reaches(page, "running");
  await pictures(page, 30);
  const still = await picture(page);
  await hold(page, "ArrowLeft", 10);
  await until(async () => (await picture(page)) !== still);
  await hold(page, "Escape");
  assert.match(await message(page), /BRICKS.COM has ended/);
});

test("what a program writes is there on the next visit", async (t) => {
  const program = written(t, "COUNT.COM", assemble(t, written(t, "count.asm", COUNTER)));
  let beside;
  for (const runs of [1, 2]) {
    const page = await visit(t, "dos/", { state: "empty", beside });
    await drop(page, program);
    assert.match(await message(page), new RegExp(`status ${runs}`));
    beside = page;
  }
});

test("files with no program among them are refused", async (t) => {
  const page = await visit(t, "dos/", { state: "empty" });
  await drop(page, written(t, "game.zip", await zipOf([["GAME.ARJ", [1]]])));
  assert.match(await message(page), /no .EXE or .COM file.*Unpack the archive/s);
});
