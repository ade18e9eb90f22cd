// The link to `ludolog web serve`. It reconnects by itself, and sends again what was not confirmed.

import { app, storage, Unanswered } from "./app.js";

const SILENCE = 6500; // Three of the server's beats.
const TITLES = { unpaired: "Not paired", closed: "Not open", busy: "Too busy", failed: "That did not work" };
const KINDS = ["iPhone", "iPad", "Android", "Windows", "CrOS", "Macintosh", "Linux"];

/** Take a pairing secret out of the address bar, and so out of bookmarks and shared links. */
function credentials() {
  const hash = location.hash.slice(1);
  if (hash.startsWith("room=")) return { invitation: hash.slice(5), secret: "" };
  if (hash) history.replaceState(history.state, "", location.pathname);
  return { invitation: "", secret: hash };
}

function deviceKind() {
  const kind = KINDS.find((name) => navigator.userAgent.includes(name)) ?? "Browser";
  const names = { CrOS: "Chromebook", Macintosh: navigator.maxTouchPoints ? "iPad" : "Mac" };
  return names[kind] ?? kind;
}

/** @returns {import("./app.js").Trouble} */
function silence() {
  const paused = /\/./.test(app.frame?.place ?? "") ? "Your match is paused, and its moves are saved. " : "";
  const [title, icon] = app.frame ? ["Connection lost", "wifi-off"] : ["Calling the computer", ""];
  return { title, icon, text: `${paused}Trying again… Is Ludolog open on the computer?`, patient: true };
}

/** @type {import("./app.js").Connect} */
export function connect(listener) {
  const [device, tab] = [storage("localStorage"), storage("sessionStorage")];
  const { invitation, secret } = credentials();
  if (invitation) device.guest ||= crypto.getRandomValues(new Uint32Array(4)).join("-");
  /** @type {WebSocket | null} */
  let socket = null;
  const unanswered = new Unanswered();
  let [tries, timer, build, up, ended] = [0, 0, "", false, false];

  function open() {
    const address = new URL("socket", location.href.replace(/^http/, "ws"));
    socket = new WebSocket(address);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      const token = (invitation ? device.guest : device.token) ?? "";
      const who = { token, secret, invitation, session: tab.session ?? "", kind: deviceKind() };
      socket.send(JSON.stringify({ ...who, ...listener.hello() }));
    };
    socket.onmessage = ({ data }) => {
      wait(SILENCE, drop);
      take(typeof data === "string" ? JSON.parse(data) : data);
    };
    socket.onclose = () => drop();
    wait(SILENCE, drop);
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} action
   */
  function wait(milliseconds, action) {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  }

  function drop(why = "dropped", text = "") {
    if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
    socket?.close();
    [socket, up, ended] = [null, false, why === "unpaired" || why === "left"];
    if (text) app.frame = null;
    listener.unlinked(text ? { title: TITLES[why], text } : silence());
    wait(text ? 3000 : Math.min(100 * 2 ** tries++, 2000), () => ended || open());
  }

  /** @param {any} message */
  function take(message) {
    if (message.type === "Welcome") welcome(message);
    else if (message.type === "Refused" && message.why === "replaced") {
      delete tab.session; // A copy of this tab has taken it.
      drop();
    } else if (message.type === "Refused") drop(message.why, message.text);
    else if (message.type === "Frame") unanswered.confirm(message, () => listener.heard(message));
    else listener.heard(message);
  }

  /** @param {import("./app.js").Model} message */
  function welcome(message) {
    if (build && build !== message.build) location.reload();
    if (message.token) device.token = message.token;
    // A new session cannot know what the old one did, so nothing is sent twice.
    const fresh = message.session !== tab.session;
    const lost = fresh && unanswered.all.length > 0;
    if (fresh) unanswered.forget();
    [tab.session, build, tries, up] = [message.session, message.build, 0, true];
    unanswered.count = unanswered.all.at(-1)?.n ?? message.seen;
    for (const { n, text } of unanswered.all) if (n > message.seen) socket.send(text);
    listener.linked(fresh, lost);
  }

  const retry = () => socket || ended || wait(0, open);
  addEventListener("online", retry);
  addEventListener("visibilitychange", () => document.hidden || retry());
  addEventListener("pagehide", () => drop("left"));
  addEventListener("pageshow", ({ persisted }) => persisted && wait(0, open));
  // A new link that differs only after the "#" does not load the page again by itself.
  addEventListener("hashchange", () => location.hash === `#room=${invitation}` || location.reload());
  queueMicrotask(() => listener.unlinked(silence()));
  open();

  return {
    send: (intent) => (up ? unanswered.add(intent, (text) => socket.send(text)) : Promise.resolve(true)),
    tell: (news) => up && socket.send(news instanceof ArrayBuffer ? news : JSON.stringify(news)),
    settled: () => !unanswered.all.length,
    async drained() {
      const same = socket;
      const full = () => socket && socket === same && socket.bufferedAmount > 1 << 18;
      while (full()) await new Promise((done) => setTimeout(done, 5));
      return up && socket === same;
    },
  };
}
