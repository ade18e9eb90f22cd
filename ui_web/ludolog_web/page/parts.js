// The parts that pages and dialogs are made of.

import { app, edit, latestOnly } from "./app.js";
import { boardView } from "./board.js";
import { button, buttons, colour, field, icon, meter, pressing, stepper } from "./controls.js";
import { h, perElement } from "./dom.js";
import { fileChooser, pasteBox } from "./files.js";
import { itemView, rowsView } from "./items.js";

/**
 * @typedef {import("./app.js").Model} Model
 * @typedef {import("./app.js").At} At
 * @typedef {(at: At, part: Model) => import("./dom.js").View} Kind
 */

const TONES = {
  info: "information-outline",
  good: "check-circle-outline",
  warning: "alert-outline",
  bad: "alert-circle-outline",
  plain: "information-outline",
};

/** @type {Record<string, Kind>} */
const KINDS = {
  Action: button,
  Chart: chartView,
  Field: field,
  FileChooser: fileChooser,
  Item: itemView,
  PasteBox: pasteBox,
  Rows: rowsView,
  Section: sectionView,
  Standings: standingsView,
  Stepper: stepper,
  Meter: (_, { done }) => meter(done),
  Calendar: (at, { weekdays, blanks, days }) => {
    const day = (/** @type {Model} */ { text, action, icon: name, ink }, /** @type {number} */ index) => {
      const style = { "grid-column-start": index ? null : blanks + 1 };
      return h("button.day", { ...pressing(at, action), style }, h("span", {}, text), icon(name, ink));
    };
    const names = weekdays.map((/** @type {string} */ name) => h("span", { "aria-hidden": "true" }, name));
    return h("div.calendar", {}, names, days.map(day));
  },
  Choice: (at, { label, options }) => {
    const segments = options.map((/** @type {Model} */ it) => button(at, it, { "aria-pressed": String(it.on) }));
    const group = h("div.segments", { role: "group", "aria-label": label || null }, segments);
    return h("div.choice", {}, label && h("p.label", {}, label), group);
  },
  Empty: (at, empty) => {
    const words = [h("h2", {}, empty.title), empty.text && h("p", {}, empty.text)];
    return h("div.empty", {}, icon(empty.icon, "accent"), words, h("div.actions", {}, buttons(at, empty.actions)));
  },
  Enlarged: (_, { board }) => {
    const drawn = app.frame.boards[board];
    return h("div.enlarged", {}, boardView(drawn, { label: drawn.title || "Board" }));
  },
  Notice: (at, { text, tone, actions, icon: own }) =>
    h("div.notice", { class: tone }, icon(own || TONES[tone]), h("p", {}, text), buttons(at, actions)),
  Paragraph: (_, { text, style, lead }) => {
    const words = h(style === "heading" ? "h3" : "p", { class: style }, text);
    if (!lead) return words;
    return h("div.led", { class: [`${style}-text`, lead.length > 1 && "named"] }, h("span", {}, lead), words);
  },
  QrCode: (_, { label, board }) =>
    h("div.qr", { role: "img", "aria-label": `QR code: ${label}` }, boardView(app.frame.boards[board])),
  Totals: (_, { values }) => {
    const longest = Math.max(...values.map((/** @type {Model} */ value) => value.text.length));
    const tile = (/** @type {Model} */ { text, label, note, ink }) =>
      h("div", {}, h("b", { style: { color: colour(ink) } }, text), h("span", {}, label), note && h("small", {}, note));
    return h("div.totals", { class: longest > 8 ? "longest" : longest > 6 && "long" }, values.map(tile));
  },
};

/** @type {Kind} */
export const partView = (at, part) => KINDS[part.type](at, part);

/** A strip shows the cards that fit at a glance. */
const strips = perElement((/** @type {HTMLElement} */ strip) => {
  const fit = () => {
    if (!app.frame) return;
    const columns = getComputedStyle(strip).gridTemplateColumns.split(" ").length;
    const most = columns * (app.frame.portrait && app.frame.compact ? 2 : 1);
    [...strip.children].forEach((card, index) => card.toggleAttribute("hidden", index >= most));
  };
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(strip);
  return fit;
});

/** @type {Kind} */
function sectionView(at, { parts, title, note, actions, flow, cell, boxed }) {
  const cards = parts.some((/** @type {Model} */ part) => part.type === "Item" && part.look !== "option");
  const small = !cards && parts.every((/** @type {Model} */ { type }) => type === "Action" || type === "Item");
  const props = {
    key: flow, // A strip's element goes on hiding cards, so no other flow may take it over.
    class: [flow, cards && "cards", small && "close"],
    style: { "--cell": `${cell}px` },
    hook: flow === "strip" ? (/** @type {Element} */ strip) => strips(strip)() : null,
  };
  const content = h("div.flow", props, parts.map((/** @type {Model} */ part) => partView(at, part)));
  if (!title && !boxed) return content;
  const head = title && h("header", {}, h("h2", {}, title), note && h("p.note", {}, note), buttons(at, actions));
  return h("section", { class: boxed && "boxed" }, head, content);
}

/** @type {Kind} */
function standingsView(_, { heading, lines, warning }) {
  const line = (/** @type {Model} */ { name, detail, progress, badges, mine, done }) => {
    const marks = badges.map((/** @type {string[]} */ [badge, ink]) => icon(badge, ink));
    const bar = typeof progress === "number" && meter(done ? 1 : progress, done ? "good" : "accent");
    return h("li", { class: mine && "mine" }, h("span.name", {}, h("span", {}, name), marks), h("small", {}, detail), bar);
  };
  const title = h("h2", { class: warning && "warned" }, warning || heading);
  return h("section.boxed.standings", {}, title, h("ul", { tabindex: 0 }, lines.map(line)));
}

const charts = perElement((chart) => {
  const state = { told: "", scrub: latestOnly(), look() {} };
  new ResizeObserver(() => state.look()).observe(chart);
  return state;
});

/**
 * The presenters draw it, once they know its size. One with a `span` takes taps and drags.
 * @type {Kind}
 */
function chartView(at, { id, board, span, last, about }) {
  /** @param {HTMLElement} chart */
  function hook(chart) {
    const state = charts(chart);
    state.look = () => {
      const size = { layer: at.layer, id, width: chart.clientWidth, height: chart.clientHeight };
      const told = JSON.stringify([app.links, size]);
      if (told !== state.told && chart.isConnected) app.link.tell({ type: "ChartSize", ...size });
      state.told = told;
    };
    state.look();
  }
  /** @param {PointerEvent} event */
  function pick({ currentTarget, clientX, buttons: held }) {
    const chart = /** @type {HTMLElement} */ (currentTarget);
    if (!span || !held) return;
    const x = (clientX - chart.getBoundingClientRect().x) / app.frame.scale;
    charts(chart).scrub(() => edit(at, id, Math.round(((x - span[0]) / (span[1] - span[0])) * last)));
  }
  const props = { key: id, role: "img", "aria-label": `A chart from ${about}`, class: span && "scrubbed" };
  const drawn = board && boardView(app.frame.boards[board]);
  return h("div.chart", { ...props, hook, onpointerdown: pick, onpointermove: pick }, drawn);
}
