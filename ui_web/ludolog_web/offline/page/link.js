// The offline app's link, which takes the place of the one to a server: Python is in a worker.

import { app, storage, Unanswered } from "./app.js";
import { keepBuild, newerBuild, takeNewerBuild } from "./builds.js";
import { keepPreview, picturesFor, showPreview } from "./preview.js";
import { toast } from "./speech.js";

const BUILD = document.querySelector("meta[name=build]").getAttribute("content");
const LOCK = `ludolog ${new URL(".", location.href).pathname}`;
const tab = storage("sessionStorage");
const again = { label: "Try again", run: () => location.reload() };
const ELSEWHERE = {
  title: "Open in another tab",
  text: "Ludolog plays in one tab at a time. Every move is saved, so you can carry on here.",
  action: { label: "Play here", run: takeOver },
};

/** It loads the page again, since a newer build may have taken over meanwhile. */
function takeOver() {
  tab.takeOver = "yes";
  location.reload();
}

/**
 * Wait for this tab's turn at the storage, and return the function that ends it.
 * @param {() => void} lost is called if another tab has the turn, or takes it
 * @returns {Promise<() => void>}
 */
function haveTurn(lost) {
  const patience = new AbortController();
  const how = tab.takeOver ? { steal: true } : { signal: patience.signal };
  delete tab.takeOver;
  // After a reload, the page before this one may take a moment to let go. And a busy device may be
  // slow to grant a free turn, so only a request that is truly queued gives up.
  setTimeout(async () => {
    const { pending } = await navigator.locks.query();
    if (pending.some(({ name }) => name === LOCK)) patience.abort();
  }, 1000);
  return new Promise((had) => {
    navigator.locks.request(LOCK, how, () => new Promise((end) => had(() => end(null)))).catch(lost);
  });
}

/** @type {import("./app.js").Connect} */
export function connect(listener) {
  const unanswered = new Unanswered();
  /** @type {Worker} */
  let worker = null;
  let [up, ended, preview] = [false, false, false];

  /** @param {import("./app.js").Trouble} trouble */
  function halt(trouble) {
    worker?.terminate();
    [worker, up] = [null, false];
    unanswered.forget();
    listener.unlinked(trouble);
  }

  /** @param {import("./app.js").Trouble} trouble */
  function end(trouble) {
    ended = true;
    halt(trouble);
  }

  /**
   * @param {string} text
   * @param {number | null} progress
   */
  function waitFor(text, progress) {
    if (!ended) listener.unlinked({ title: "Starting Ludolog", text, progress, preview, patient: progress === null });
  }

  async function start(unsaved = "") {
    const installed = matchMedia("(display-mode: standalone)").matches;
    const persistent = (await navigator.storage?.persisted?.()) ?? false;
    if (ended) return;
    if (!persistent) navigator.storage?.persist?.();
    worker = new Worker("worker.js", { type: "module" });
    worker.onmessage = ({ data }) => take(typeof data === "string" ? JSON.parse(data) : data);
    worker.onerror = () => take({ type: "Failed", text: "Some of its files did not load." });
    const address = new URL(".", location.href).href;
    worker.postMessage({ build: BUILD, hello: { ...listener.hello(), installed, persistent, unsaved, address } });
  }

  /** @param {any} message */
  function take(message) {
    if (message.type === "Preparing") waitFor("Setting up. This is needed only once.", message.done);
    else if (message.type === "Failed") {
      end({ title: "Ludolog stopped", text: `Your moves are saved. ${message.text.slice(-300)}`, action: again });
    } else if (message.type === "Unsaved" && !up) {
      const text = "The browser has no room for it, or keeps no data for this site. Nothing is lost.";
      end({ title: "Ludolog cannot start", text, action: again });
    } else if (message.type === "Unsaved") {
      tab.place = message.place;
      halt({ title: "That was not saved", text: "Going back to what is…", progress: null });
      start(message.why);
    } else if (message.type === "Frame") takeFrame(message);
    else listener.heard(message);
  }

  /** @param {import("./app.js").Model} message */
  function takeFrame(message) {
    if (!up) {
      const pictures = preview ? picturesFor(message.frame.screen) : [];
      [up, preview] = [true, false];
      listener.linked(true, false);
      app.pictures = new Map(pictures);
    }
    unanswered.confirm(message, () => listener.heard(message));
    keepPreview(BUILD);
    offerNewerBuild();
  }

  /** Only on Home, so never in a match. */
  function offerNewerBuild() {
    if (!up || app.frame.depth || unanswered.all.length || !newerBuild()) return;
    end({ title: "Updating Ludolog", text: "Your matches stay as they are.", progress: null });
    takeNewerBuild();
  }

  async function open() {
    if (!isSecureContext) return end({ title: "Ludolog needs HTTPS", text: "Open this address with https://." });
    preview = /^(home\/)?$/.test(tab.place ?? "") && showPreview(BUILD);
    waitFor("", null);
    const endTurn = await haveTurn(() => end(ELSEWHERE));
    // WebKit would keep the lock of a page that was left.
    addEventListener("pagehide", () => {
      end({ title: "Ludolog", text: "", action: again });
      endTurn();
    });
    const kept = await keepBuild((done) => waitFor("Loading. It will then work with no network.", done), offerNewerBuild);
    await start();
    if (!kept) toast("This browser did not keep Ludolog, so it needs the network to start.");
  }

  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  queueMicrotask(open);

  return {
    send: (intent) => (up ? unanswered.add(intent, (text) => worker.postMessage(text)) : Promise.resolve(true)),
    tell: (news) => up && worker.postMessage(news instanceof ArrayBuffer ? news : JSON.stringify(news)),
    settled: () => !unanswered.all.length,
    drained: async () => up,
  };
}
