// The keyboard, and its focus.

import { app } from "./app.js";

const NAMES = { ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down", " ": "space" };
const NAMED = /^(.|left|right|up|down|space|enter|backspace|delete|escape|home|end|pageup|pagedown|f1)$/u;
/** What had the focus on each layer that is covered. @type {WeakMap<Element, HTMLElement>} */
const resting = new WeakMap();
/** @type {Element} */
let top = null;

const topLayer = () => document.querySelector(`[data-layer="${app.frame.overlays.at(-1) ?? app.frame.screen}"]`);

/** @param {KeyboardEvent} event */
async function keyDown(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  // Shift changes a digit's character, and some layouts need it for digits.
  const name = /^Digit(\d)$/.exec(event.code)?.[1] ?? NAMES[event.key] ?? event.key.toLowerCase();
  const ctrl = event.ctrlKey || event.metaKey;
  if (!app.frame || !NAMED.test(name) || event.altKey || event.isComposing) return;
  const typing = target.matches("textarea, input:not([type=range])");
  const pressed = target.matches("button") && (name === "enter" || name === "space");
  if ((typing && name !== "escape") || pressed || (ctrl && !"abosyz".includes(name))) return;
  const items = [...topLayer().querySelectorAll("[role=menuitem]")];
  if (items.length && (name === "up" || name === "down")) {
    const index = name === "down" ? items.indexOf(target) + 1 : Math.max(items.indexOf(target), 0) - 1;
    /** @type {HTMLElement} */ (items.at(index % items.length)).focus();
    return event.preventDefault();
  }
  const stage = topLayer().querySelector(".stage");
  if (stage || ctrl || name === "f1") event.preventDefault();
  const used = await app.link.send({ type: "Keystroke", name, ctrl, shift: event.shiftKey });
  // The keys are the board's again, so Enter must not press the button that Tab left.
  if (used && stage?.isConnected && document.activeElement.matches(".stage button")) firstStop(stage)?.focus();
}

/**
 * @param {Element} layer
 * @returns {HTMLElement}
 */
function firstStop(layer) {
  const stops = ["[data-focus='']", ".playable", ".dialog", ".menu", ".slider", "[data-focus]"];
  return /** @type {any} */ (stops.map((stop) => layer.querySelector(stop)).find(Boolean));
}

/** Call before drawing, since a layer that is covered loses the focus. */
export function noteFocus() {
  if (top?.contains(document.activeElement)) resting.set(top, /** @type {any} */ (document.activeElement));
}

/** Call after drawing: the layer on top gets the focus when it is new, or when that was lost. */
export function mendFocus() {
  const [old, layer] = [top, topLayer()];
  const active = document.activeElement;
  top = layer;
  if (layer === old ? active !== document.body : active.matches("nav:not([inert]) *")) return;
  const stop = resting.get(layer)?.isConnected ? resting.get(layer) : firstStop(layer);
  stop?.focus({ preventScroll: true });
  if (layer !== old && stop instanceof HTMLInputElement && stop.type === "text") stop.select();
}

export function listenToKeys() {
  addEventListener("keydown", keyDown);
  // A finger or a mouse on a button leaves the keys with the board.
  addEventListener("mousedown", (event) => {
    if (/** @type {Element} */ (event.target).closest(".stage button")) event.preventDefault();
  });
  addEventListener("keydown", ({ key }) => key === "Tab" && document.body.classList.add("tabbing"));
  addEventListener("pointerdown", () => document.body.classList.remove("tabbing"));
}
