// The link to `ludolog web serve`. It reconnects by itself, and sends again what was not confirmed.

/**
 * @typedef {import("./app.js").Model} Model
 * @typedef {object} Listener
 * @property {() => object} hello what the page adds to its first message
 * @property {(fresh: boolean, lost: boolean) => void} linked
 * @property {(message: Model | ArrayBuffer) => void} heard
 * @property {(why: string, text?: string) => void} unlinked
 */

const SILENCE = 6500; // Three of the server's beats.
const KINDS = ["iPhone", "iPad", "Android", "Windows", "CrOS", "Macintosh", "Linux"];

/**
 * A browser may refuse storage. The page then works until it is closed.
 * @param {"localStorage" | "sessionStorage"} name
 * @returns {Record<string, string>}
 */
export function storage(name) {
  try {
    return window[name] ?? {};
  } catch {
    return {};
  }
}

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

/**
 * @param {Listener} listener
 * @returns {import("./app.js").Link}
 */
export function connect(listener) {
  const [device, tab] = [storage("localStorage"), storage("sessionStorage")];
  const { invitation, secret } = credentials();
  if (invitation) device.guest ||= crypto.getRandomValues(new Uint32Array(4)).join("-");
  /** @type {WebSocket | null} */
  let socket = null;
  /** @type {{n: number, text: string, answer: (used: boolean) => void}[]} */
  let waiting = [];
  let [count, tries, timer, build, up, ended] = [0, 0, 0, "", false, false];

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
    listener.unlinked(why, text);
    wait(text ? 3000 : Math.min(100 * 2 ** tries++, 2000), () => ended || open());
  }

  /** @param {any} message */
  function take(message) {
    if (message.type === "Welcome") welcome(message);
    else if (message.type === "Refused" && message.why === "replaced") {
      delete tab.session; // A copy of this tab has taken it.
      drop();
    } else if (message.type === "Refused") drop(message.why, message.text);
    else if (message.type === "Frame") {
      const answered = waiting.filter(({ n }) => n <= message.seen);
      waiting = waiting.slice(answered.length);
      listener.heard(message);
      for (const { n, answer } of answered) answer(!message.unused.includes(n));
    } else listener.heard(message);
  }

  /** @param {Model} message */
  function welcome(message) {
    if (build && build !== message.build) location.reload();
    if (message.token) device.token = message.token;
    // A new session cannot know what the old one did, so nothing is sent twice.
    const fresh = message.session !== tab.session;
    const lost = fresh ? waiting.splice(0) : [];
    for (const { answer } of lost) answer(true);
    [tab.session, build, tries, up] = [message.session, message.build, 0, true];
    count = waiting.at(-1)?.n ?? message.seen;
    for (const { n, text } of waiting) if (n > message.seen) socket.send(text);
    listener.linked(fresh, lost.length > 0);
  }

  const retry = () => socket || ended || wait(0, open);
  addEventListener("online", retry);
  addEventListener("visibilitychange", () => document.hidden || retry());
  addEventListener("pagehide", () => drop("left"));
  addEventListener("pageshow", ({ persisted }) => persisted && wait(0, open));
  // A new link that differs only after the "#" does not load the page again by itself.
  addEventListener("hashchange", () => location.hash === `#room=${invitation}` || location.reload());
  open();

  return {
    send: (intent) =>
      new Promise((answer) => {
        if (!up) return answer(true);
        waiting.push({ n: ++count, text: JSON.stringify({ ...intent, n: count }), answer });
        socket.send(waiting.at(-1).text);
      }),
    tell: (news) => up && socket.send(news instanceof ArrayBuffer ? news : JSON.stringify(news)),
    settled: () => !waiting.length,
    async drained() {
      const same = socket;
      const full = () => socket && socket === same && socket.bufferedAmount > 1 << 18;
      while (full()) await new Promise((done) => setTimeout(done, 5));
      return up && socket === same;
    },
  };
}
