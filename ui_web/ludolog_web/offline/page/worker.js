// The first worker: it runs the presenters, and shows nothing before it is stored.

import { Helpers } from "./helpers.js";
import { start } from "./python.js";
import { Store, watchWrites } from "./store.js";

const [data, cache] = [new Store("/data"), new Store("/cache")];
/** What Python has sent in this turn. @type {(string | ArrayBuffer)[]} */
const outbox = [];
let [python, session, timer] = [null, null, 0];
/** Each turn waits for the last one's save. After a failure there are no more. @type {Promise<unknown>} */
let turns = Promise.resolve();

/** @param {object} news */
function stop(news) {
  postMessage(JSON.stringify(news));
  return new Promise(() => {});
}

/** @param {() => unknown} action */
function turn(action) {
  turns = turns.then(() => take(action)).catch((error) => stop({ type: "Failed", text: String(error) }));
}

/** @param {() => unknown} action */
async function take(action) {
  await action();
  const saving = data.save(); // The browser writes while Python makes the frame.
  const wait = session.run_due();
  try {
    await saving;
    await data.save();
  } catch (error) {
    // Python is ahead of what is stored, so the page starts a new worker from that.
    console.warn("Not saved.", error);
    return stop({ type: "Unsaved", why: error.name === "QuotaExceededError" ? "full" : "other", place: session.place() });
  }
  for (const message of outbox.splice(0)) postMessage(message);
  clearTimeout(timer);
  if (wait !== undefined) timer = setTimeout(() => turn(() => {}), wait * 1000);
  await cache.save().catch(() => {});
}

/**
 * Lend Python some bytes, or a text.
 * @param {(given: any) => void} call
 * @param {string | ArrayBuffer | Uint8Array | undefined} value
 */
function lend(call, value) {
  const given = python.toPy(value);
  call(given);
  given?.destroy?.();
}

/** @param {{build: string, hello: object}} opening */
async function open({ build, hello }) {
  const starting = start(build, (done) => postMessage(JSON.stringify({ type: "Preparing", done })));
  const system = starting.then(([{ FS }]) => watchWrites(FS) ?? FS);
  const [[started, snapshot]] = await Promise.all([starting, data.open(system), cache.open(system)]);
  python = started;
  const helpers = new Helpers(snapshot, (job, { progress, reply }) =>
    turn(() => (progress ? session.progressed(job, ...progress) : lend((it) => session.ended(job, it), reply))),
  );
  const send = (/** @type {any} */ message) => outbox.push(typeof message === "string" ? message : message.toJs().buffer);
  session = python.pyimport("ludolog_web.offline.session.OfflineSession")(JSON.stringify(hello), send, helpers);
  setTimeout(() => helpers.deal(), 300); // After the first frame.
}

onmessage = ({ data: opening }) => {
  turn(() => open(opening));
  onmessage = ({ data: message }) => turn(() => lend((it) => session.receive(it), message));
};
