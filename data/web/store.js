// The games' files, in the browser's IndexedDB. Beside them is an index, with a mark for each file that is new at each
// write. A tab writes only if the index is as it last read it, so two tabs can never both add the next move.

/** @typedef {Map<string, Uint8Array | null>} Files By name. Null stands for one that is gone. */
/** @typedef {Record<string, string | undefined>} Index */

const INDEX = "/index";

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("murphy", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("files");
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {Index} one
 * @param {Index} other
 */
function namesThatDiffer(one, other) {
  return Object.keys({ ...one, ...other }).filter((name) => one[name] !== other[name]);
}

export class Store {
  /** @type {IDBDatabase | null} */
  #database = null;
  /** @type {Index} The files as this tab has them. */
  #known = {};

  /** Gives those that have changed since this tab last read or wrote. */
  async news() {
    /** @type {Files} */
    const files = new Map();
    this.#known = await this.#withIndex("readonly", (store, index) => {
      for (const name of namesThatDiffer(index, this.#known)) {
        const request = store.get(name);
        request.onsuccess = () => files.set(name, request.result ?? null);
      }
      return index;
    });
    return files;
  }

  /**
   * All of them or none, and on the disk once it is done. If it fails, the next news has them as they were.
   * @param {Files} files
   * @returns {Promise<boolean>} False if another tab has written first.
   */
  async write(files) {
    const expected = this.#known;
    const mark = crypto.getRandomValues(new Uint32Array(2)).join("-");
    this.#known = { ...expected, ...Object.fromEntries([...files.keys()].map((name) => [name, mark])) };
    const next = Object.fromEntries(Object.entries(this.#known).filter(([name]) => files.get(name) !== null));
    const isWritten = await this.#withIndex("readwrite", (store, index) => {
      if (namesThatDiffer(index, expected).length > 0) return false;
      for (const [name, bytes] of files) {
        if (bytes) store.put(bytes, name);
        else store.delete(name);
      }
      store.put(next, INDEX);
      return true;
    });
    if (isWritten) this.#known = next;
    return isWritten;
  }

  /** The next news has every file. */
  forget() {
    this.#known = {};
  }

  /**
   * Does some work in one transaction, and gives its result once that is complete.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore, index: Index) => T} work
   * @returns {Promise<T>}
   */
  async #withIndex(mode, work) {
    const database = (this.#database ??= await openDatabase());
    database.onclose = () => (this.#database = null);
    return new Promise((resolve, reject) => {
      const transaction = database.transaction("files", mode, { durability: "strict" });
      const store = transaction.objectStore("files");
      const request = store.get(INDEX);
      transaction.onabort = () => reject(transaction.error);
      request.onsuccess = () => {
        try {
          const result = work(store, request.result ?? {});
          transaction.oncomplete = () => resolve(result);
        } catch (error) {
          reject(error);
          transaction.abort();
        }
      };
    });
  }
}
