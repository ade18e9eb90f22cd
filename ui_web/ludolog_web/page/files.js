// Files and text that come in by upload, drop, paste or link, and that leave by download, copy or print.

import { app, storage } from "./app.js";
import { icon } from "./controls.js";
import { h } from "./dom.js";
import { toast } from "./speech.js";

/** @typedef {import("./app.js").Model} Model */

const PIECE = 64 * 1024;
const MOST = 128 << 20; // The computer says why it refuses more, so that is never sent.
let sending = Promise.resolve();

/**
 * @param {Blob} blob
 * @param {string} name none for a pasted text
 */
function upload(blob, name) {
  async function send() {
    app.link.tell({ type: "Upload", name, size: blob.size });
    for (let start = 0; start < blob.size && blob.size <= MOST; start += PIECE) {
      const piece = await blob.slice(start, start + PIECE).arrayBuffer();
      if (!(await app.link.drained())) return toast("The connection dropped. Send the file again.");
      if (start % (16 * PIECE) === 15 * PIECE) toast(`Sending: ${Math.round((100 * start) / blob.size)}%`);
      app.link.tell(piece);
    }
  }
  sending = sending.then(send).catch(() => toast(`${name} cannot be read.`));
}

/** @param {DataTransfer} data */
function bring(data) {
  const [file] = data.files;
  upload(file ?? new Blob([data.getData("text/plain")]), file?.name ?? "");
}

export function acceptFiles() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    bring(event.dataTransfer);
  });
  // As in the app, pasting opens something only on a section, or in the box that asks for it.
  addEventListener("paste", (event) => {
    const { frame } = app;
    const asked = document.querySelector(".paste:not([inert] *)");
    const typing = /** @type {Element} */ (event.target).matches?.("input");
    if (!asked && (typing || frame.overlays.length || frame.navigation === undefined)) return;
    event.preventDefault();
    bring(event.clipboardData);
  });
}

/** @type {import("./parts.js").Kind} */
export function fileChooser() {
  // A filter by suffix greys out .jsonl and the like on an iPad, so every file is offered.
  const onchange = ({ target: { files } }) => files[0] && upload(files[0], files[0].name);
  const input = h("input.unseen", { type: "file", "data-focus": "", onchange });
  const label = h("label.button.primary", {}, input, icon("folder-open-outline"), h("span", {}, "Choose a file"));
  return h("div.flow.column", {}, label, h("p.note", {}, "Or drop it here."));
}

/** @type {import("./parts.js").Kind} */
export function pasteBox() {
  const box = { "aria-label": "Text to open", "data-focus": "", placeholder: "Touch and hold here, then tap Paste" };
  const onclick = ({ currentTarget }) => upload(new Blob([currentTarget.previousSibling.value]), "");
  const open = h("button.button.primary", { onclick }, h("span", {}, "Open"));
  return h("div.flow.column", {}, h("textarea.field.paste", { ...box, spellcheck: "false" }), open);
}

/** @type {{name: string, missing: number, pieces: ArrayBuffer[]}} */
let arriving = null;

/** @param {Model | ArrayBuffer} message a file's name and size, or its next bytes */
export function download(message) {
  if (message instanceof ArrayBuffer) {
    arriving.pieces.push(message);
    arriving.missing -= message.byteLength;
  } else arriving = { name: message.name, missing: message.size, pieces: [] };
  if (arriving.missing) return;
  const href = URL.createObjectURL(new Blob(arriving.pieces, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: arriving.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 5 * 60_000);
  arriving = null;
}

/**
 * The pages stay until the next ones, since a browser may lay them out again while its dialog is open.
 * @param {Model} message SVG pages, and the paper that they are for
 */
export async function printPages({ pages, paper }) {
  const sheets = document.getElementById("sheets");
  const parsed = (/** @type {string} */ page) => new DOMParser().parseFromString(page, "image/svg+xml").documentElement;
  sheets.className = paper;
  sheets.replaceChildren(...pages.map(parsed));
  await document.fonts.ready;
  print();
}

/** Take a challenge out of the address. It waits in the tab until the app is there to be given it. */
export function keepChallenge() {
  if (!location.hash.startsWith("#challenge=")) return;
  storage("sessionStorage").challenge = location.hash;
  history.replaceState(history.state, "", location.pathname);
}

export function offerChallenge() {
  const tab = storage("sessionStorage");
  if (tab.challenge) app.link.send({ type: "Pasted", text: tab.challenge });
  delete tab.challenge;
}

/** Call when the link drops. */
export function abandonDownload() {
  if (arriving) toast(`The connection dropped before ${arriving.name} arrived. Save it again.`);
  arriving = null;
}

/**
 * A page on a home network has no `navigator.clipboard`, so this goes by the copy command.
 * @param {string} text
 */
export function copy(text) {
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (!copied) prompt("Copy this:", text);
}
