// Reading and writing zip files. The page fetches this only when it needs it.

import {
  BlobReader,
  BlobWriter,
  Uint8ArrayReader,
  ZipReader,
  ZipWriter,
  configure,
} from "@zip.js/zip.js/lib/zip-core-native.js";

import { describe } from "../runtime/imports.js";
import { checkCount } from "./drop.js";

const [STORED, DEFLATED] = [0, 8];
const ADVICE = "Unpack the zip, and drop the folder";

// Small chunks bound what a bomb can unpack before its size is noticed.
configure({ useWebWorkers: false, chunkSize: 16 << 10 });

/** @param {File} zip */
export async function listZip(zip) {
  /** @type {import("./offered.js").Offered[]} */
  const files = [];
  const folder = zip.name.replace(/\.zip$/i, "");
  let count = 0;
  try {
    for await (const entry of new ZipReader(new BlobReader(zip)).getEntriesGenerator()) {
      checkCount((count += 1));
      if (entry.directory) continue;
      const [size, modified] = [entry.uncompressedSize, entry.lastModDate.getTime()];
      files.push({ path: `${folder}/${entry.filename}`, size, modified, read: () => unpack(entry) });
    }
  } catch (cause) {
    throw new Error(`${zip.name} is not a zip file that can be read: ${describe(cause)}`, { cause });
  }
  return files;
}

/** @param {import("@zip.js/zip.js").FileEntry} entry */
async function unpack(entry) {
  if (entry.encrypted) throw new Error(`it has a password. ${ADVICE}`);
  if (![STORED, DEFLATED].includes(entry.compressionMethod))
    throw new Error(`it is packed in an unusual way. ${ADVICE}`);
  const bytes = new Uint8Array(entry.uncompressedSize);
  let length = 0;
  const writable = new WritableStream({
    write(chunk) {
      if (length + chunk.length > bytes.length) throw new Error("it is larger than the zip file says");
      bytes.set(chunk, length);
      length += chunk.length;
    },
  });
  await entry.getData(writable, { checkSignature: true });
  return bytes;
}

/** @param {[string, import("../runtime/store.js").StoredFile][]} files */
export async function makeZip(files) {
  const zip = new ZipWriter(new BlobWriter("application/zip"));
  for (const [path, { bytes, modified }] of files) {
    await zip.add(path, new Uint8ArrayReader(bytes), { lastModDate: new Date(modified) });
  }
  return zip.close();
}
