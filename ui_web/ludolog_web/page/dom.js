// Keeps elements in step with a description of them. An element that stays keeps its focus, its
// scrolling and any finger on it. All words go in as text.

import { makeShape } from "./scene.js";

/**
 * `props` are attributes, but for: `key`, which tells an element from its siblings; `style`, an
 * object; `on…`, handlers; `own`, which leaves the children alone; and `hook`, which gets the
 * element once all is in place.
 * @typedef {{tag: string, props: Record<string, any>, children: View[], key?: string}} View
 */

const SHAPES = new Set(["svg", "g", "path", "rect"]);
const OURS = new Set(["key", "style", "own", "hook"]);
// As in `runs.py`: a mark after a right-to-left name keeps it from drawing a number along.
const RTL = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]";
const NAME = new RegExp(`${RTL}(?:(?:[-0-9 .'"]|\u200c|\u200d)*${RTL})*`, "gu");
/** @type {WeakMap<Element, View>} */
const shown = new WeakMap();

/**
 * Describe an element, such as "div.card". Children that are false, empty or missing are left out.
 * A text must be its element's only child.
 * @param {string} name
 * @param {Record<string, any>} props
 * @param {...any} children
 * @returns {View}
 */
export function h(name, props = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const all = [...classes, ...[props.class].flat()].filter(Boolean).join(" ");
  const key = `${name} ${props.key ?? ""}`;
  return { tag, key, props: { ...props, class: all || null }, children: children.flat(2).filter(Boolean) };
}

/**
 * @param {Element} parent
 * @param {View[]} views
 */
export function render(parent, views) {
  /** @type {(() => void)[]} */
  const hooks = [];
  fill(parent, views.filter(Boolean), hooks);
  for (const hook of hooks) hook();
}

/**
 * @param {Element} parent
 * @param {View[]} views
 * @param {(() => void)[]} hooks
 */
function fill(parent, views, hooks) {
  if (typeof views[0] === "string") {
    const text = String(views[0]).replace(NAME, "$&\u200e");
    if (parent.textContent !== text || parent.firstElementChild) parent.textContent = text;
    return;
  }
  if (!parent.firstElementChild) parent.textContent = "";
  /** @type {Map<string, Element[]>} */
  const spare = new Map();
  for (const child of parent.children) {
    const { key } = shown.get(child);
    spare.set(key, [...(spare.get(key) ?? []), child]);
  }
  const make = (/** @type {string} */ tag) => (SHAPES.has(tag) ? makeShape(tag) : document.createElement(tag));
  const elements = views.map((view) => spare.get(view.key)?.shift() ?? make(view.tag));
  for (const left of spare.values()) for (const element of left) element.remove();
  let following = parent.firstElementChild;
  elements.forEach((element, index) => {
    if (element === following) following = following.nextElementSibling;
    else parent.insertBefore(element, following);
    update(element, views[index], hooks);
  });
}

/**
 * @param {any} element
 * @param {View} view
 * @param {(() => void)[]} hooks
 */
function update(element, view, hooks) {
  const before = shown.get(element);
  if (before === view) return;
  const old = before?.props ?? {};
  const { props } = view;
  shown.set(element, view);
  for (const name in { ...old, ...props }) {
    const value = props[name];
    if (value === old[name] || OURS.has(name)) continue;
    // A handler that returned false would cancel its event, such as a key or a click on a label.
    if (name.startsWith("on")) element[name] = value && ((/** @type {Event} */ event) => void value(event));
    else if (value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
  for (const name in { ...old.style, ...props.style }) {
    const value = props.style?.[name];
    if (value !== old.style?.[name]) element.style.setProperty(name, value ?? null);
  }
  if (!props.own) fill(element, view.children, hooks);
  if (props.hook) hooks.push(() => props.hook(element));
}

/**
 * Return a function that gives what belongs to an element, made when it is first asked for.
 * @template T
 * @param {(element: any) => T} make
 * @returns {(element: Element) => T}
 */
export function perElement(make) {
  const made = new WeakMap();
  return (element) => made.get(element) ?? made.set(element, make(element)).get(element);
}
