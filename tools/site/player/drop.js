// Files and folders that are dropped on a page.

const MOST_FILES = 10000;

/** @typedef {[path: string, file: File][]} Found */
/** @typedef {HTMLIFrameElement & {dropped?: Promise<Found>}} Frame which hands a drop on to its page */

/** @param {(found: Promise<Found>) => void} take */
export function onDrop(take) {
  const { classList } = document.body;
  addEventListener("dragover", (event) => {
    event.preventDefault();
    classList.toggle("dragging", hasFiles(event));
  });
  addEventListener("dragleave", () => classList.remove("dragging"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    classList.remove("dragging");
    if (event.dataTransfer && hasFiles(event)) take(filesOf(event.dataTransfer));
  });
  const handedOn = /** @type {Frame | null} */ (frameElement)?.dropped;
  if (handedOn) take(handedOn);
}

/** @param {DragEvent} event */
function hasFiles(event) {
  return Boolean(event.dataTransfer?.types.includes("Files"));
}

/**
 * @param {DataTransfer} transfer which is emptied when its event ends
 * @returns {Promise<Found>}
 */
async function filesOf(transfer) {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length === 0) return [...transfer.files].map((file) => [file.name, file]);

  /** @type {Found} */
  const found = [];
  /** @type {(entry: FileSystemEntry) => Promise<void>} */
  const visit = async (entry) => {
    checkCount(found.length);
    if (entry.isFile) {
      found.push([entry.fullPath, await new Promise(/** @type {FileSystemFileEntry} */ (entry).file.bind(entry))]);
      return;
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    /** @type {() => Promise<FileSystemEntry[]>} A folder is listed in batches. */
    const next = () => new Promise(reader.readEntries.bind(reader));
    for (let batch = await next(); batch.length > 0; batch = await next()) {
      for (const child of batch.filter(({ name }) => !isClutter(name))) await visit(child);
    }
  };
  for (const entry of entries) await visit(entry);
  return found;
}

/**
 * What systems and tools leave in a folder, such as `.git` and `._GAME.DAT`.
 * @param {string} name
 */
export function isClutter(name) {
  return name.startsWith(".") || name.toUpperCase() === "__MACOSX";
}

/** @param {number} count */
export function checkCount(count) {
  if (count > MOST_FILES) throw new Error(`it has more than ${MOST_FILES.toLocaleString("en")} files`);
}
