// Brief words: the toast, and what a screen reader is told of a board.

import { app } from "./app.js";
import { labelsOf } from "./board.js";
import { h } from "./dom.js";

/** @typedef {import("./app.js").Frame} Frame */

const MOST_NEWS = 4; // A change to more nodes than this is no single thing to say.
let [words, timer] = ["", 0];

/** @param {string} text */
export function toast(text) {
  words = text;
  clearTimeout(timer);
  if (text) timer = setTimeout(() => toast(""), Math.min(2000 + 50 * text.length, 9000));
  queueMicrotask(app.draw);
}

/** A toast is about the layer that showed when it came. */
export function forgetToast() {
  words = "";
}

export const toastView = () => h("div.toasts", { role: "status" }, words && h("p.toast", {}, words));

/** @param {string} text */
function say(text) {
  const log = document.getElementById("spoken");
  log.appendChild(document.createElement("p")).textContent = text;
  if (log.children.length > 8) log.firstChild.remove();
}

/**
 * Say what changed on the screen: a game's message, and the last move or else the new labels.
 * @param {Frame} old
 * @param {Frame} frame
 */
export function announce(old, frame) {
  const [before, now] = [old?.layers[frame.screen]?.model, frame.layers[frame.screen].model];
  if (!before?.boards || !now.boards || before === now && old.boards === frame.boards) return;
  const labels = (/** @type {Frame} */ { boards }, /** @type {string[]} */ names) =>
    names.flatMap((name) => labelsOf(boards[name])).map((label) => label[1]);
  if (now.spoken && now.spoken !== before.spoken) say(now.spoken);
  else if (old.boards !== frame.boards) {
    const known = new Set(labels(old, before.boards));
    const news = labels(frame, now.boards).filter((label) => !known.has(label));
    if (news.length && news.length <= MOST_NEWS) say(news.join(". "));
  }
  if (now.message?.text && now.message.text !== before.message?.text) say(now.message.text);
}
