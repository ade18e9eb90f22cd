// Joins the link to the views.

import { app, merged, storage } from "./app.js";
import { listenToBack, matchHistory } from "./back.js";
import { keepImage } from "./board.js";
import { icon, meter } from "./controls.js";
import { h, render } from "./dom.js";
import { abandonDownload, acceptFiles, copy, download, keepChallenge, offerChallenge, printPages } from "./files.js";
import { scrolled } from "./items.js";
import { listenToKeys, mendFocus, noteFocus } from "./keys.js";
import { layerView, offsets } from "./layers.js";
import { connect } from "./link.js";
import { playWave, wakeSpeaker } from "./speaker.js";
import { announce, forgetToast, toast, toastView } from "./speech.js";

const MOST_PICTURES = 300;
const [room, root] = [document.getElementById("room"), document.getElementById("app")];
const darkness = matchMedia("(prefers-color-scheme: dark)");
const tab = storage("sessionStorage");
/** @type {import("./app.js").Trouble} */
let trouble = null;
let whole = true;
/** The sounds by name. Each comes once. @type {Record<string, string>} */
const waves = {};

const viewport = () => ({ width: room.clientWidth, height: room.clientHeight, dark: darkness.matches });

/** It hides the board, as a pause does. */
function troubleView() {
  const { title, text, progress, action, patient, preview } = trouble;
  if (preview) return h("div.trouble.clear", { role: "status", "aria-label": title }, meter(progress));
  const button = action && h("button.button.primary", { onclick: action.run }, h("span", {}, action.label));
  const said = [icon(trouble.icon, "accent"), h("h1", {}, title), h("p", {}, text)];
  const words = h("div.empty", { role: "alert" }, said, progress !== undefined && meter(progress), button);
  return h("main.trouble", { class: patient && "patient" }, words);
}

app.draw = () => {
  const { frame } = app;
  if (!frame) return render(root, [trouble && troubleView()]);
  const { navigation, screen, overlays } = frame;
  const covered = (/** @type {number} */ layer) => Boolean(trouble) || layer !== (overlays.at(-1) ?? screen);
  if (document.title !== frame.title) document.title = frame.title;
  dress(frame);
  noteFocus();
  render(root, [
    navigation !== undefined && layerView("nav", navigation, covered(screen)),
    layerView("main", screen, covered(screen)),
    ...overlays.map((layer) => layerView("div", layer, covered(layer))),
    trouble && troubleView(),
    toastView(),
  ]);
  if (!trouble) mendFocus();
};

/** @param {import("./app.js").Frame} frame */
function dress({ dark, motion, portrait, compact, scale, navigation }) {
  const classes = [dark ? "dark" : "light", portrait ? "portrait" : "landscape", compact && "compact"];
  const name = [...classes, !motion && "still", navigation !== undefined && "navigated"].filter(Boolean).join(" ");
  const page = document.documentElement;
  if (root.style.getPropertyValue("--scale") !== String(scale)) root.style.setProperty("--scale", String(scale));
  if (name === page.className) return;
  page.className = name;
  const background = getComputedStyle(page).getPropertyValue("--background");
  document.querySelector("[name=theme-color]").setAttribute("content", background);
}

/** @param {import("./app.js").Model} message */
function takeFrame({ frame: patch, effects }) {
  const old = app.frame;
  const frame = merged(whole ? null : old, patch);
  [app.frame, whole, trouble, tab.place] = [frame, false, null, frame.place];
  if (frame.screen !== old?.screen || frame.overlays.length > old.overlays.length) forgetToast();
  for (const effect of effects) {
    if (effect.type === "Toast") toast(effect.text);
    else if (effect.type === "Copy") copy(effect.text);
    else if (effect.type === "Print") printPages(effect);
    else app.pictures.set(effect.name, { ...effect, dark: frame.dark });
  }
  for (const name of [...app.pictures.keys()].slice(0, -MOST_PICTURES)) app.pictures.delete(name);
  app.draw();
  announce(old, frame);
  matchHistory();
  offerChallenge();
}

const tellAway = () => app.link.send({ type: "Away", away: document.hidden });
const tellViewport = () => app.link.tell({ type: "Viewport", ...viewport() });

keepChallenge();
addEventListener("hashchange", (event) => {
  if (!location.hash.startsWith("#challenge=")) return;
  event.stopImmediatePropagation(); // The link would load the page again.
  keepChallenge();
  if (app.frame && !trouble) offerChallenge();
});
app.link = connect({
  hello: () => ({ viewport: viewport(), place: tab.place ?? "" }),
  linked(fresh, lost) {
    [whole, app.links] = [true, app.links + 1];
    if (fresh) {
      for (const kept of [app.pictures, offsets, scrolled]) kept.clear();
      app.frame = null; // Its layers are numbered from the start again.
      render(root, []);
    }
    if (lost) setTimeout(() => toast("Ludolog started again on the computer. Check your last move."), 500);
    tellViewport();
    tellAway();
  },
  heard(message) {
    if (message instanceof ArrayBuffer || message.type === "Download") download(message);
    else if (message.type === "Image") keepImage(message);
    else if (message.type === "Sound") playWave((waves[message.name] ??= message.wave));
    else if (message.type === "Frame") takeFrame(message);
  },
  unlinked(why) {
    trouble = why;
    abandonDownload();
    app.draw();
  },
});
new ResizeObserver(tellViewport).observe(room);
darkness.addEventListener("change", tellViewport);
addEventListener("visibilitychange", tellAway);
// Safari zooms the page on a pinch, whatever a style says.
addEventListener("gesturestart", (event) => document.querySelector(".stage") && event.preventDefault());
for (const gesture of ["pointerup", "touchend", "keydown"]) addEventListener(gesture, () => app.frame?.sound && wakeSpeaker());
acceptFiles();
listenToKeys();
listenToBack();
