// The player's files, in IndexedDB. Every tab has a copy to read, and tells the others of a change.

/** @typedef {{bytes: Uint8Array, modified: number}} StoredFile */

const NAME = "vga-modex";
const TABLE = "files";
/** An empty database. It is apart since a browser may run only one writing transaction in each. */
const LOCK_NAME = "vga-modex-lock";
/** A lock is held for one read and one write, so a holder that takes this long has stopped. */
const LOCK_PATIENCE_MS = 5000;

export class Store {
  /** @type {Map<string, StoredFile>} by paths such as `tommy/settings.toml` */
  files = new Map();
  /** @type {Promise<IDBDatabase> | undefined} */
  #database;
  #otherTabs = globalThis.BroadcastChannel ? new BroadcastChannel(NAME) : undefined;
  #onFailure;

  /** @param {(problem: Error) => void} onFailure */
  constructor(onFailure) {
    this.#onFailure = onFailure;
    this.#otherTabs?.addEventListener("message", () => this.load().catch(() => {}));
  }

  /** Brings `files` up to date. */
  async load() {
    const { paths, files } = await this.#transact("readonly", (table) => ({
      paths: table.getAllKeys(),
      files: table.getAll(),
    }));
    this.files = new Map(paths.result.map((path, index) => [String(path), files.result[index]]));
  }

  /**
   * Writes and deletes files: all of them, or none.
   * @param {Map<string, StoredFile | undefined>} changes
   */
  async change(changes) {
    await this.#transact("readwrite", (table) => {
      for (const [path, file] of changes) {
        if (file) table.put(file, path);
        else table.delete(path);
      }
    });
    for (const [path, file] of changes) {
      if (file) this.files.set(path, file);
      else this.files.delete(path);
    }
    this.#otherTabs?.postMessage("changed");
  }

  /**
   * Keeps other tabs from changing what is about to be read and written back.
   * @returns {Promise<() => void>} the way to release it
   */
  async lock() {
    const release = await takeLock().catch((error) => this.#fail(error));
    await this.load().catch((error) => {
      release();
      throw error;
    });
    return release;
  }

  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(table: IDBObjectStore) => T} request
   * @returns {Promise<T>} once the transaction is complete
   */
  async #transact(mode, request) {
    const forget = () => (this.#database = undefined);
    try {
      const transaction = (await (this.#database ??= openDatabase(NAME, forget))).transaction(TABLE, mode);
      const requested = request(transaction.objectStore(TABLE));
      return await new Promise((resolve, reject) => {
        transaction.oncomplete = () => resolve(requested);
        transaction.onabort = () => reject(transaction.error);
      });
    } catch (error) {
      forget();
      return this.#fail(error);
    }
  }

  /**
   * @param {unknown} cause
   * @returns {never}
   */
  #fail(cause) {
    const causes = new Map([
      ["QuotaExceededError", "the browser’s storage for this site is full"],
      ["AbortError", "another tab is using the browser’s storage"],
    ]);
    const known = causes.get(cause instanceof Error ? cause.name : "");
    const problem = new Error(known ?? "the browser does not let this site store anything", { cause });
    this.#onFailure(problem);
    throw problem;
  }
}

/**
 * @param {string} name
 * @param {() => void} [onClose] called if the connection ends, as when the user clears the site's data
 * @returns {Promise<IDBDatabase>}
 */
function openDatabase(name, onClose) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE);
    opening.onsuccess = () => {
      const database = opening.result;
      database.onclose = database.onversionchange = () => {
        database.close();
        onClose?.();
      };
      resolve(database);
    };
    opening.onerror = () => reject(opening.error);
  });
}

/**
 * The lock is a writing transaction that is kept busy, for which those of other tabs wait. It ends
 * with its tab, as a Web Lock does, but needs no HTTPS.
 * @returns {Promise<() => void>}
 */
async function takeLock() {
  const database = await openDatabase(LOCK_NAME);
  const transaction = database.transaction(TABLE, "readwrite");
  // It closes when the transaction has ended.
  database.close();
  return new Promise((resolve, reject) => {
    const patience = setTimeout(() => {
      reject(new DOMException("the lock is held", "AbortError"));
      release();
    }, LOCK_PATIENCE_MS);
    let isWanted = true;
    const release = () => void (isWanted = false);
    const keepBusy = () => {
      transaction.objectStore(TABLE).count().onsuccess = () => {
        clearTimeout(patience);
        resolve(release);
        if (isWanted) keepBusy();
      };
    };
    transaction.onabort = () => reject(transaction.error);
    keepBusy();
  });
}
