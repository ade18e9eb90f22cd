// Rows and cards, and the long lists that they come in.

import { app } from "./app.js";
import { boardView } from "./board.js";
import { buttons, colour, icon, logo, meter, pressing } from "./controls.js";
import { h, perElement } from "./dom.js";

/**
 * @typedef {import("./app.js").Model} Model
 * @typedef {import("./app.js").At} At
 */

const MARGIN = 8; // The rows that are held beyond each end of those in sight.

/**
 * A picture is asked for once its place is in sight.
 * @type {WeakMap<Element, () => void>}
 */
const asks = new WeakMap();
const watcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) if (isIntersecting) asks.get(target)();
});
const watched = perElement(() => ({ since: "" }));

/**
 * @param {At} at
 * @param {Model} picture
 */
function pictureView(at, { id }) {
  const found = app.pictures.get(`${at.layer}/${id}`);
  /** @param {Element} element */
  function hook(element) {
    const since = `${app.links} ${app.frame.dark}`;
    asks.set(element, () => found?.dark === app.frame.dark || app.link.tell({ type: "PictureInSight", ...at, id }));
    if (since === watched(element).since) return;
    watched(element).since = since;
    watcher.unobserve(element);
    watcher.observe(element);
  }
  const content = found?.board ? boardView(found.board) : found && icon("puzzle-outline", "muted");
  return h("div.picture", { key: id, class: !found?.board && "blank", hook }, content);
}

/** @param {Model} value */
function valueView({ text, note, strong, ink, icon: name }) {
  const words = h("span", { style: { color: name ? null : colour(ink) } }, text);
  const line = h("span.figure", {}, note ? [icon(name, ink), words] : [words, icon(name, ink)]);
  return h("span.value", { class: strong && "strong" }, line, note && h("small", {}, note));
}

/**
 * Its own action is a button that covers it, since one button cannot hold others.
 * @param {At} at
 * @param {Model} item
 */
export function itemView(at, item) {
  const { action, picture, status, look } = item;
  const rank = item.rank && h("span.rank", {}, item.rank);
  const lead = item.icon === "ludolog" ? logo() : icon(item.icon, item.ink) || rank;
  const lines = item.lines.map((line) => h("span.line", {}, line));
  const state = status && h("span.status", { style: { color: colour(status.ink) } }, status.text);
  const last = look === "upright" ? [lines.pop(), state] : h("span.last", {}, state, lines.pop());
  const progress = picture && app.pictures.get(`${at.layer}/${picture.id}`)?.progress;
  const gauge = look === "feature" && h("div.gauge", {}, typeof progress === "number" && meter(progress));
  const title = h("span.title", { style: { color: look === "aside" ? colour(item.ink) : null } }, item.title);
  const classes = [`as-${look}`, action && "pressable", action?.on && "on", action?.enabled === false && "off"];
  classes.push(item.lines.length && !item.rank && "told", (picture || item.rank) && "tight");
  const props = { class: classes, key: action?.id ?? picture?.id, role: "group", "aria-label": item.title };
  return h(
    "div.item",
    props,
    action && h("button.cover", pressing(at, action)),
    picture ? pictureView(at, picture) : lead,
    h("div.words", {}, title, lines, last, gauge),
    item.value && valueView(item.value),
    item.actions.length && h("div.actions", { class: item.actions.length > 3 && "many" }, buttons(at, item.actions)),
  );
}

/**
 * @param {At} at
 * @param {Model} move
 */
function moveView(at, move) {
  const note = move.marks.find((/** @type {Model} */ mark) => mark.text);
  const said = note && h("small", { style: { color: colour(note.ink) } }, note.text);
  const parts = [
    move.action && h("span.number", {}, move.number),
    h("span.words", {}, h("span", {}, move.text), said),
    ...move.marks.map((/** @type {Model} */ mark) => icon(mark.icon, mark.ink)),
    h("span.time", {}, move.time),
  ];
  if (!move.action) return h("div.move", { class: move.faint && "faint" }, parts);
  return h("button.move", { ...pressing(at, move.action), "aria-description": note?.text }, parts);
}

const lists = perElement((list) => {
  const state = { start: "", told: "", tall: 0, look() {} };
  list.addEventListener("scroll", () => state.look(), { passive: true });
  new ResizeObserver(() => state.look()).observe(list);
  return state;
});
/** How far each list was scrolled, for when its screen shows again. @type {Map<number, [string, number]>} */
export const scrolled = new Map();

/**
 * Only the rows in sight, and a few more, are here at any time.
 * @param {At} at
 * @param {Model} rows
 */
export function rowsView({ layer }, { id, count, height, start, room }) {
  const held = app.frame.layers[layer].rows ?? {};
  /** @param {HTMLElement} list */
  function hook(list) {
    const state = lists(list);
    state.look = () => {
      if (!list.isConnected) return;
      const above = Math.max(Math.floor((list.clientHeight / height - 1) / 2), 0);
      const current = Object.keys(held).find((index) => held[index].type === "Move" && held[index].action?.on);
      if (current && state.tall && state.tall !== list.clientHeight) list.scrollTop = (Number(current) - above) * height;
      state.tall = list.clientHeight;
      if (state.start !== String(start)) {
        const [since, offset] = scrolled.get(layer) ?? [];
        state.start = String(start);
        list.scrollTop = since === state.start ? offset : (start[0] - above) * height;
      }
      scrolled.set(layer, [state.start, list.scrollTop]);
      const first = Math.floor(list.scrollTop / height);
      const seen = Math.ceil(list.clientHeight / height) + 1;
      const ends = [Math.max(first - 2, 0), Math.min(first + seen + 2, count - 1)];
      const wanted = { layer, first: Math.max(first - MARGIN, 0), count: seen + 2 * MARGIN };
      const told = JSON.stringify([app.links, state.start, count, wanted]);
      if (ends.every((index) => index in held) || told === state.told) return;
      state.told = told;
      app.link.tell({ type: "RowsInSight", ...wanted });
    };
    requestAnimationFrame(() => state.look()); // Measuring sooner would lay the page out twice.
  }
  const views = Object.entries(held).map(([index, row]) => {
    const at = { layer, row: Number(index) };
    const place = { role: "listitem", "aria-posinset": at.row + 1, "aria-setsize": count };
    const style = { top: `${at.row * height}px`, height: `${height}px` };
    return h("div.slot", { key: index, style, ...place }, (row.type === "Move" ? moveView : itemView)(at, row));
  });
  const all = h("div.all", { role: "list", style: { height: `${count * height}px` } }, views);
  const style = { "flex-basis": room ? `${room * height}px` : null };
  return h("div.rows", { key: id, class: height > 80 && "spaced", tabindex: 0, style, hook }, all);
}
