// Files for a page, as a user offers them.

import { writeFileSync } from "node:fs";
import path from "node:path";

import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";

import { scratch } from "./browser.js";

export async function zipOf(files, options = {}) {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, ...options });
  for (const [name, bytes] of files) await zip.add(name, new Uint8ArrayReader(new Uint8Array(bytes)));
  return Buffer.from(await zip.close());
}

export function written(t, name, bytes) {
  const file = path.join(scratch(t), name);
  writeFileSync(file, bytes);
  return file;
}

export async function drop(page, ...files) {
  const browser = await page.createCDPSession();
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await browser.send("Input.dispatchDragEvent", {
      type,
      x: 200,
      y: 200,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}
