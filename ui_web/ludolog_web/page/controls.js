// Icons, buttons, fields and bars.

import { app, edit, press } from "./app.js";
import { h, perElement } from "./dom.js";

/**
 * @typedef {import("./app.js").Model} Model
 * @typedef {import("./app.js").At} At
 */

const [REPEAT_AFTER, REPEAT_EVERY] = [400, 70]; // Milliseconds.

/** @param {string} role */
export const colour = (role) => role && `var(--${role})`;

/**
 * @param {string} name
 * @param {string} [ink]
 */
export function icon(name, ink) {
  if (!name) return null;
  const path = h("path", { d: app.frame?.icons[name], transform: "scale(1 -1)" });
  const props = { viewBox: "0 -448 512 512", "aria-hidden": "true", style: { color: colour(ink) } };
  return h("svg.icon", props, path);
}

export const logo = () => h("span.logo", {}, icon("history"));

/**
 * Return the props of anything that presses an action. One that is not enabled keeps the focus.
 * @param {At} at
 * @param {Model} action
 */
export function pressing(at, action) {
  return {
    key: action.id,
    "data-id": action.id,
    "aria-label": action.label,
    "aria-disabled": action.enabled ? null : "true",
    "aria-pressed": action.on ? "true" : null,
    onclick: () => action.enabled && press(at, action.id),
  };
}

/**
 * @param {At} at
 * @param {Model} action
 * @param {Record<string, any>} more
 */
export function button(at, action, more = {}) {
  if (!action) return null;
  const { label, bare, note } = action;
  if (action.style === "switch") {
    const state = { role: "switch", "aria-pressed": null, "aria-checked": String(action.on) };
    const words = h("span.words", {}, h("span", {}, label), note && h("small", {}, note));
    return h("button.switch", { ...pressing(at, action), ...state }, words, h("span.track"));
  }
  const props = { ...pressing(at, action), class: [action.style, bare && "bare"], ...more };
  const text = bare || h("span", {}, label);
  return h("button.button", { ...props, title: bare ? label : null }, icon(action.icon), bare ? null : text);
}

/**
 * @param {At} at
 * @param {Model[]} actions
 */
export const buttons = (at, actions) => actions.map((action) => button(at, action));

const typed = perElement(() => ({ told: /** @type {string} */ (null) }));

/**
 * What is being typed is never overwritten by a model that has yet to hear of it.
 * @param {At} at
 * @param {Model} model
 * @param {Record<string, any>} more
 */
export function field(at, model, more = {}) {
  /** @param {HTMLInputElement} input */
  function hook(input) {
    const state = typed(input);
    if (state.told !== null && !(app.link.settled() && state.told !== model.text)) return;
    state.told = model.text;
    if (input.value !== model.text) input.value = model.text;
  }
  return h("input.field", {
    key: model.id,
    class: model.limit <= 12 && "short",
    "aria-label": model.label,
    "data-focus": model.focus ? "" : null,
    placeholder: model.hint || model.label,
    maxlength: model.limit,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    inputmode: model.numeric ? "numeric" : null,
    enterkeyhint: "go",
    hook,
    oninput: ({ target }) => edit(at, model.id, (typed(target).told = target.value)),
    onkeydown: (event) => event.key === "Enter" && !event.isComposing && press(at, model.id),
    ...more,
  });
}

const holding = perElement(() => ({ since: /** @type {Event} */ (null), repeated: false }));
const pause = (/** @type {number} */ milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/**
 * A button that presses again and again while a finger rests on it, and then not at the lift.
 * @param {At} at
 * @param {Model} action
 */
function repeater(at, action) {
  /** @param {PointerEvent} event */
  async function onpointerdown(event) {
    const element = /** @type {Element} */ (event.currentTarget);
    const state = Object.assign(holding(element), { since: event, repeated: false });
    if (event.button) return;
    // The dialog may grow, and move the button from under the finger.
    element.setPointerCapture(event.pointerId);
    for (await pause(REPEAT_AFTER); state.since === event && element.isConnected; await pause(REPEAT_EVERY)) {
      state.repeated = true;
      if (!(await press(at, action.id))) return;
    }
  }
  return button(at, action, {
    onpointerdown,
    onlostpointercapture: ({ currentTarget }) => (holding(currentTarget).since = null),
    onclick: ({ currentTarget, detail }) => (detail && holding(currentTarget).repeated) || press(at, action.id),
    oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
  });
}

/**
 * @param {At} at
 * @param {Model} model
 */
export function stepper(at, { label, less, number, more, note }) {
  const input = field(at, number, { "aria-description": note || null });
  const words = h("div", {}, h("p.label", {}, label), note && h("p.note", {}, note));
  const controls = h("div", {}, repeater(at, less), input, repeater(at, more));
  return h("div.choice.stepper", { key: number.id }, words, controls);
}

/**
 * @param {number | null | undefined} done
 * @param {string} [ink]
 */
export function meter(done, ink) {
  const known = typeof done === "number";
  const percent = known ? Math.round(Math.min(Math.max(done, 0), 1) * 100) : null;
  const style = { width: known ? `${percent}%` : null, background: colour(ink) };
  const props = { role: "progressbar", "aria-label": "Progress", "aria-valuenow": percent };
  return h("div.meter", props, h("div", { style, class: !known && "endless" }));
}
