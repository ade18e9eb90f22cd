// The two screens that are built around a board. The presenters' plan says where each part goes.

import { app, edit, latestOnly, press } from "./app.js";
import { boardView } from "./board.js";
import { button, buttons, colour, icon, meter, pressing } from "./controls.js";
import { h, perElement } from "./dom.js";
import { partView } from "./parts.js";

/**
 * @typedef {import("./app.js").Model} Model
 * @typedef {import("./app.js").Area} Area
 * @typedef {import("./app.js").At} At
 * @typedef {import("./dom.js").View} View
 */

const SMALL_BOARD = 200; // A side board no larger is enlarged by a tap that the game ignores.
const [HEADING, LINE, CHIP] = [44, 44, 104];

/**
 * Standings become a strip where a list has no room, or where only the strip holds everyone.
 * @param {Model} panel
 * @param {Area} area
 */
const isLow = ({ lines = [] }, [, , width, height]) =>
  height < 104 || (height < HEADING + LINE * lines.length && width - 32 >= CHIP * lines.length && lines.length > 0);

/**
 * @param {Area | null | undefined} area with none, the view is left out
 * @param {View} view
 */
function put(area, view) {
  if (!area || !view) return null;
  const [left, top, width, height] = area.map((length) => `${Math.round(length)}px`);
  const style = { ...view.props.style, left, top, width, height, "--size": Math.min(area[3], area[2] * 1.3) };
  return { ...view, props: { ...view.props, style } };
}

/**
 * With `strip`, all figures but the last stand on a line of their own.
 * @param {At} at
 * @param {Model} heading
 * @param {any} places
 */
function headingView(at, { title, subtitle, back, actions, figures }, { header, strip }) {
  const all = figures.map((/** @type {Model} */ { label, value }) =>
    h("p.figure", {}, h("span", {}, label), h("b", {}, String(value))),
  );
  const beside = strip ? all.splice(-1) : all.splice(0);
  const names = h("div.names", {}, h("h1", {}, title), subtitle && h("p", {}, subtitle));
  const bar = h("div.bar", {}, button(at, back), names, beside, buttons(at, actions));
  return put(header, h("header.heading", {}, bar, strip && h("div.figures", {}, all)));
}

/**
 * @param {Model} model
 * @param {Area[]} areas
 * @param {(index: number) => import("./board.js").Showing} showing
 */
function boardViews(model, areas, showing) {
  return areas.map((area, index) => {
    const board = app.frame.boards[model.boards[index]];
    const [x, y, width] = area;
    const caption = board.title && h("h2.caption", { class: width < 120 && "tiny" }, board.title);
    const view = boardView(board, { label: board.title || "Board", ...showing(index) });
    return [put([x, y - 22, width + 8, 20], caption), put(area, view)];
  });
}

/**
 * @param {At} at
 * @param {Model} play
 * @param {any} places
 */
export function playView(at, play, places) {
  const { message, panel } = play;
  /** @param {number} index */
  const touched = (index) => async (/** @type {Model} */ gesture) => {
    const used = await app.link.send({ type: "Touched", ...at, gesture });
    const small = index && Math.max(...places.boards[index].slice(2)) < SMALL_BOARD;
    if (!used && small && gesture.type === "Tap") press(at, play.enlargers[index - 1].id);
    return used;
  };
  const showing = (/** @type {number} */ index) => ({ animate: true, overview: play.overview, touched: touched(index) });
  /** @type {(kind: string, areas: Area[]) => (action: Model, index: number) => View} */
  const pad = (kind, areas) => (action, index) => {
    const note = action.note || (kind === "key" && action.icon && action.label);
    const face = kind === "key" && action.icon ? null : h("span", {}, action.label);
    const fill = action.fill && ((app.frame.dark && action.fill.dark) || action.fill.code);
    const look = { class: fill ? "filled" : action.dim && "dim", style: { "--fill": fill ?? "none" } };
    const props = { ...pressing(at, action), ...look, "aria-description": action.note || null };
    return put(areas[index], h(`button.${kind}`, props, icon(action.icon), face, note && h("small", {}, note)));
  };
  const words = h("div.words", {}, h("p", {}, message.text), message.meter && meter(message.meter.done));
  const style = { background: colour(message.fill), "font-size": `${places.text_size}px` };
  const stop = message.stop && button(at, { ...message.stop, style: "plain" });
  const card = h("div.message", { style }, places.marked && icon(message.icon, message.ink), words, stop);
  return h(
    "div.stage",
    {},
    headingView(at, play.heading, places),
    boardViews(play, places.boards, showing),
    play.tools.map(pad("tool", places.tools)),
    play.keys.map(pad("key", places.keys)),
    play.primaries.map((/** @type {Model} */ it, /** @type {number} */ n) => put(places.primaries[n], button(at, it))),
    put(places.message, message.text ? card : !places.panel && h("p.aside", {}, play.aside)),
    places.panel && put(places.panel, h("div.panel", { class: isLow(panel, places.panel) && "low" }, partView(at, panel))),
  );
}

const scrubs = perElement(latestOnly);

/**
 * @param {At} at
 * @param {Model} replay
 * @param {any} places
 */
export function replayView(at, replay, places) {
  const { slider, review, steps } = replay;
  const track = h("input.slider", {
    type: "range",
    max: slider.maximum,
    "aria-label": slider.label,
    hook: (input) => app.link.settled() && (input.value = slider.value),
    oninput: ({ target }) => scrubs(target)(() => edit(at, slider.id, Number(target.value))),
  });
  const bar = [...buttons(at, steps), track, button(at, replay.speed), button(at, replay.carry_on)];
  const { label, icon: name } = places.next_pane;
  const onclick = () => app.link.send({ type: "NextPane" });
  return h(
    "div.stage",
    {},
    headingView(at, replay.heading, places),
    boardViews(replay, places.boards, () => ({ animate: replay.animate })),
    bar.map((view, index) => put(places.bar[index], view)),
    put(places.switch, h("button.button.outline.bare", { "aria-label": label, onclick }, icon(name))),
    review && put(places.panes.review, reviewView(at, review)),
    put(places.panes.moves, h("section.boxed.moves", { "aria-label": "Moves" }, partView(at, replay.moves))),
  );
}

/**
 * @param {At} at
 * @param {Model} pane
 */
function reviewView(at, { text, title, value, chart, meter: bar, action }) {
  const summary = h("p.note", {}, text);
  if (!chart) {
    return h("section.boxed.review.waiting", {}, h("div", {}, summary, bar && meter(bar.done)), button(at, action));
  }
  const head = h("header", {}, h("h2", {}, title), h("b", {}, value));
  return h("section.boxed.review", {}, head, partView(at, chart), summary);
}
