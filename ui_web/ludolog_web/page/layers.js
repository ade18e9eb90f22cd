// Screens, dialogs, menus and the navigation.

import { app } from "./app.js";
import { button, buttons, icon, logo, pressing } from "./controls.js";
import { h, perElement } from "./dom.js";
import { partView } from "./parts.js";
import { playView, replayView } from "./stage.js";

/**
 * @typedef {import("./app.js").Model} Model
 * @typedef {import("./app.js").At} At
 */

const CONFETTI = 60;
/** How far each page was scrolled, for when it shows again. @type {Map<number, number>} */
export const offsets = new Map();
const firstTime = perElement(() => ({ yes: true }));
const listed = (/** @type {Model[]} */ parts) => parts.some(({ type }) => type === "Rows");
const dismiss = (/** @type {At} */ { layer }) => app.link.send({ type: "Dismissed", layer });

/**
 * @param {At} at
 * @param {Model} page
 */
function pageView(at, { title, subtitle, back, actions, body, footer, width }) {
  const names = h("div.names", {}, h("h1", {}, title), subtitle && h("p", {}, subtitle));
  const bar = h("header.bar", { class: back && "backed" }, button(at, back), names, buttons(at, actions));
  const column = h("div.column", {}, body.map((/** @type {Model} */ part) => partView(at, part)));
  /** @param {Element} element */
  function hook(element) {
    if (firstTime(element).yes) element.scrollTop = offsets.get(at.layer) ?? 0;
    firstTime(element).yes = false;
  }
  const onscroll = ({ target }) => offsets.set(at.layer, target.scrollTop);
  return h(
    "div.page",
    { class: [!title && "untitled", listed(body) && "listed"], style: { "--width": `${width}px` } },
    title ? bar : h("h1.unseen", {}, app.frame.title),
    h("div.body", { hook, onscroll, tabindex: -1, "data-focus": "last" }, column),
    footer.length && h("footer", {}, buttons(at, footer)),
  );
}

/**
 * @param {At} at
 * @param {Model} dialog
 */
function dialogView(at, { title, body, actions, width, sticky, unseen, confetti }) {
  const close = { "aria-label": "Close", onclick: () => dismiss(at) };
  const cross = sticky ? null : h("button.button.plain.bare", close, icon("close"));
  const parts = body.map((/** @type {Model} */ part) => partView(at, part));
  const sheet = h(
    "div.dialog",
    { role: "dialog", "aria-modal": "true", "aria-label": title, tabindex: -1, style: { "max-width": `${width}px` } },
    h("header", {}, h("h2", { class: body.some(({ type }) => type === "Totals") && "loud" }, title), cross),
    h("div.body", { class: listed(body) && "listed", tabindex: 0 }, parts),
    actions.length && h("footer", { class: actions.length > 3 && "many" }, buttons(at, actions)),
  );
  const onclick = (event) => !sticky && event.target === event.currentTarget && dismiss(at);
  return h("div.shade", { class: unseen && "clear", onclick }, sheet, confetti && confettiView());
}

function confettiView() {
  // Multiples of irrational numbers spread evenly, and are the same at each drawing.
  const piece = (_, n) => {
    const style = { "--x": (n * 0.618) % 1, "--y": (n * 0.414) % 1, background: `var(--seat_${n % 4})` };
    return h("i", { style });
  };
  return h("div.confetti", {}, Array.from({ length: CONFETTI }, piece));
}

/**
 * @param {At} at
 * @param {Model} menu
 */
function menuView(at, { items, anchor }) {
  const marked = items.some((/** @type {Model} */ item) => item.icon);
  const line = (/** @type {Model} */ item) => {
    const props = { ...pressing(at, item), role: "menuitem", "aria-pressed": null, "aria-current": item.on || null };
    const lead = marked && (icon(item.icon, "muted") ?? h("span.icon"));
    return h("button", props, lead, h("span", {}, item.label), item.on && icon("check", "accent"));
  };
  /** @param {HTMLElement} list */
  function hook(list) {
    const room = list.parentElement.getBoundingClientRect();
    const under = list.closest(".layer").previousElementSibling;
    const box = under.querySelector(`[data-id="${CSS.escape(anchor)}"]`)?.getBoundingClientRect() ?? room;
    const { scale } = app.frame;
    const fitted = (wanted, size, most) => `${Math.max(Math.min(wanted / scale, most / scale - size - 8), 8)}px`;
    const leftward = box.x + box.width / 2 > room.x + room.width / 2;
    const x = leftward ? box.right - list.offsetWidth * scale : box.x;
    list.style.left = fitted(x - room.x, list.offsetWidth, room.width);
    list.style.top = fitted(box.bottom - room.y, list.offsetHeight, room.height);
  }
  const onclick = (event) => event.target === event.currentTarget && dismiss(at);
  const list = h("div.menu", { role: "menu", "aria-label": "Menu", tabindex: 0, hook }, items.map(line));
  return h("div.shade.bright", { onclick }, list);
}

/**
 * @param {At} at
 * @param {Model} navigation
 */
function navigationView(at, { sections, about }) {
  const stop = (/** @type {Model} */ section) => {
    const props = { ...pressing(at, section), "aria-pressed": null, "aria-current": section.on ? "page" : null };
    return h("button.stop", props, h("span.pill", {}, icon(section.icon)), h("span", {}, section.label));
  };
  const { portrait, compact } = app.frame;
  return [!portrait && !compact && h("button.mark", pressing(at, about), logo()), sections.map(stop)];
}

const KINDS = {
  Dialog: dialogView,
  Menu: menuView,
  Navigation: navigationView,
  Page: pageView,
  Play: playView,
  Replay: replayView,
};

/**
 * @param {string} tag
 * @param {number} layer
 * @param {boolean} covered
 */
export function layerView(tag, layer, covered) {
  const { model, places } = app.frame.layers[layer];
  const props = { key: `${layer} ${model.type}`, inert: covered ? "" : null, "data-layer": layer };
  return h(`${tag}.layer`, props, KINDS[model.type]({ layer }, model, places));
}
