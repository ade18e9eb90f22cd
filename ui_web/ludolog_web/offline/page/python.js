// Starts Python with Ludolog imported. Importing takes many seconds, so the first start of a build
// keeps a snapshot of Python's memory, and every later start and every helper begins from that.

const RUNTIME = new URL("pyodide/", import.meta.url).href;
const SHELF = `ludolog snapshot ${new URL(".", import.meta.url).pathname}`;
const PIECE = 256 * 1024;
const UNPACK = `
import zipfile
with zipfile.ZipFile("/loose.zip") as archive:
    archive.extractall("/loose")
`;
const PREPARE = `
import sys
sys.dont_write_bytecode = True
sys.path += ["/library.zip", "/loose"]
from ludolog_web.offline.preparing import steps
steps = steps()
`;

/** @param {string} name */
async function bytesOf(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name} did not load (${response.status}).`);
  return new Uint8Array(await response.arrayBuffer());
}

/** @param {object} options */
async function load(options) {
  const names = ["library.zip", "loose.zip"];
  const runtime = import(`${RUNTIME}pyodide.mjs`).then((it) => it.loadPyodide({ indexURL: RUNTIME, ...options }));
  const [python, ...archives] = await Promise.all([runtime, ...names.map(bytesOf)]);
  names.forEach((name, index) => python.FS.writeFile(`/${name}`, archives[index], { canOwn: true }));
  python.runPython(UNPACK);
  return python;
}

/** @param {Uint8Array} bytes */
function isBlank(bytes) {
  for (let index = 0; index < bytes.length; index++) if (bytes[index]) return false;
  return true;
}

/**
 * Copy through one buffer, since a quiet worker may collect no garbage for minutes. Blank pages
 * are left untouched, and so take no memory.
 * @param {Blob} blob
 * @param {Uint8Array} memory
 */
async function pour(blob, memory) {
  /** @type {any} */
  let reader;
  try {
    reader = blob.stream().getReader({ mode: "byob" });
  } catch {
    reader = blob.stream().getReader(); // Safari brings a new buffer each time.
  }
  for (let [at, buffer] = [0, new ArrayBuffer(PIECE)]; at < blob.size; ) {
    const { value: piece } = await reader.read(new Uint8Array(buffer));
    if (!isBlank(piece) || !isBlank(memory.subarray(at, at + piece.length))) memory.set(piece, at);
    [at, buffer] = [at + piece.length, piece.buffer];
  }
}

/**
 * Pyodide would want a second copy of the memory, and makes no room for one that has grown. So it
 * gets only the snapshot's header, whose length is its second word, and the rest is poured in here.
 * @param {Blob} snapshot
 */
export async function resume(snapshot) {
  const [, start] = new Uint32Array(await snapshot.slice(0, 8).arrayBuffer());
  async function createPyodideModule(/** @type {object} */ settings) {
    const module = await (await import(`${RUNTIME}pyodide.asm.mjs`)).default(settings);
    module.growMemory(snapshot.size - start);
    await pour(snapshot.slice(start), module.HEAPU8);
    return module;
  }
  return load({ _loadSnapshot: snapshot.slice(0, start).arrayBuffer(), createPyodideModule });
}

/**
 * @param {string} build
 * @param {(done: number) => void} progress is called only if the snapshot has to be made
 * @returns {Promise<[any, Blob]>} Pyodide, and the snapshot
 */
export async function start(build, progress) {
  const key = new URL(`snapshot-${build}`, import.meta.url);
  try {
    const kept = await (await caches.match(key, { cacheName: SHELF }))?.blob();
    if (kept) return [await resume(kept), kept];
  } catch (error) {
    console.warn("The snapshot is made again.", error);
  }
  progress(0);
  const python = await load({ _makeSnapshot: true });
  python.runPython(PREPARE);
  for (let done = 0; done < 1; done = python.runPython("next(steps, 1)")) progress(0.15 + 0.85 * done);
  let snapshot = new Blob([python.makeMemorySnapshot()]);
  try {
    await caches.delete(SHELF);
    const shelf = await caches.open(SHELF);
    await shelf.put(key, new Response(snapshot));
    snapshot = await (await shelf.match(key)).blob(); // This one is on disk.
  } catch (error) {
    console.warn("There is no room for the snapshot, so each start will be slow.", error);
  }
  return [python, snapshot];
}
