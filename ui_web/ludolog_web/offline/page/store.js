// Keeps a folder of Python's, which is only in memory, in IndexedDB. A save writes the blocks that
// changed in one transaction. So what is stored is always the whole folder as it was between two
// calls of Python, however the browser ends.

const BLOCK = 16 * 1024;
const TURN = 0; // The key of the count of saves. A block's key is its file's path and its number.
/** The blocks of each file that were written since it was saved. @type {WeakMap<object, Set<number>>} */
const written = new WeakMap();

/**
 * @param {any} node
 * @param {number} start
 * @param {number} end
 */
function note(node, start, end) {
  const blocks = written.get(node) ?? written.set(node, new Set()).get(node);
  for (let block = Math.floor(start / BLOCK); block * BLOCK < end; block++) blocks.add(block);
}

/**
 * Call once, before any `Store` is opened.
 * @param {any} FS Emscripten's file system
 */
export function watchWrites(FS) {
  const { node: nodes, stream: streams } = FS.filesystems.MEMFS.ops_table.file;
  const [write, setattr] = [streams.write, nodes.setattr];
  streams.write = (stream, buffer, offset, length, position, ...more) => {
    note(stream.node, position, position + length);
    return write(stream, buffer, offset, length, position, ...more);
  };
  nodes.setattr = (node, change) => {
    const sizes = [node.usedBytes, change.size];
    if (change.size !== undefined) note(node, Math.min(...sizes), Math.max(...sizes));
    setattr(node, change);
  };
}

/** @param {IDBRequest} request */
const resultOf = (request) =>
  new Promise((done, fail) => {
    request.onsuccess = () => done(request.result);
    request.onerror = () => fail(request.error);
  });

export class Store {
  /** @param {string} folder */
  constructor(folder) {
    this.folder = folder;
    this.turn = 0;
    /** What is stored. @type {Map<string, {node: any, size: number}>} */
    this.files = new Map();
    /** @type {IDBDatabase} */
    this.database = null;
    this.FS = null;
  }

  /** @param {Promise<any>} system Emscripten's file system, which may still be starting */
  async open(system) {
    const opening = indexedDB.open(`ludolog ${this.folder} ${new URL(".", import.meta.url).pathname}`, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("blocks");
    this.database = await resultOf(opening);
    const blocks = this.database.transaction("blocks").objectStore("blocks");
    const [keys, values] = await Promise.all([blocks.getAllKeys(), blocks.getAll()].map(resultOf));
    const FS = (this.FS = await system);
    // Backwards, so that a file gets its whole size with its first write.
    for (let index = keys.length - 1; index >= 0; index--) {
      if (keys[index] === TURN) this.turn = values[index];
      else {
        const [[path, block], data] = [keys[index], values[index]];
        FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        const stream = FS.open(path, FS.analyzePath(path).exists ? "r+" : "w");
        FS.write(stream, data, 0, data.length, block * BLOCK);
        FS.close(stream);
      }
    }
    this.settle(this.present());
  }

  /** The files that are worth keeping. SQLite makes a -shm again by itself. */
  present() {
    const found = new Map();
    const visit = (/** @type {string} */ path, /** @type {any} */ node) => {
      if (this.FS.isDir(node.mode)) for (const name in node.contents) visit(`${path}/${name}`, node.contents[name]);
      else if (node.usedBytes && !path.endsWith("-shm")) found.set(path, { node, size: node.usedBytes });
    };
    const { exists, object } = this.FS.analyzePath(this.folder);
    if (exists) visit(this.folder, object);
    return found;
  }

  /** @param {Map<string, {node: any, size: number}>} files */
  settle(files) {
    this.files = files;
    for (const { node } of files.values()) written.delete(node);
  }

  /** Begin to store what has changed. After a failure, the next save does it all again. */
  async save() {
    const files = this.present();
    /** @type {((blocks: IDBObjectStore) => void)[]} */
    const steps = [];
    for (const [path, { size }] of this.files) {
      const count = Math.ceil((files.get(path)?.size ?? 0) / BLOCK);
      if (count * BLOCK < size) steps.push((blocks) => blocks.delete(IDBKeyRange.bound([path, count], [path, []])));
    }
    for (const [path, { node, size }] of files) {
      const old = this.files.get(path);
      note(node, old?.node === node ? old.size : 0, old?.node === node && old.size === size ? 0 : size);
      for (const block of written.get(node)) {
        const [start, end] = [block * BLOCK, Math.min((block + 1) * BLOCK, size)];
        if (start < end) steps.push((blocks) => blocks.put(new Uint8Array(node.contents.subarray(start, end)), [path, block]));
      }
    }
    if (!steps.length) return;
    const saving = this.commit(steps);
    const before = this.files;
    this.settle(files);
    try {
      await saving;
    } catch (error) {
      this.files = new Map([...before].map(([path, { size }]) => [path, { node: null, size }]));
      throw error;
    }
  }

  /**
   * A tab that was frozen while another took over must not write. The count of saves tells.
   * @param {((blocks: IDBObjectStore) => void)[]} steps
   */
  commit(steps) {
    const transaction = this.database.transaction("blocks", "readwrite", { durability: "strict" });
    const blocks = transaction.objectStore("blocks");
    const stored = blocks.get(TURN);
    stored.onsuccess = () => (stored.result ?? 0) === this.turn || transaction.abort();
    blocks.put(this.turn + 1, TURN);
    for (const step of steps) step(blocks);
    return new Promise((done, fail) => {
      transaction.oncomplete = () => done(this.turn++);
      transaction.onabort = () => fail(transaction.error ?? new Error("Another tab has saved since."));
    });
  }
}
