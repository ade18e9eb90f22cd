// Draws a board, and names its nodes for a screen reader.

import { app } from "./app.js";
import { h, perElement, render } from "./dom.js";
import { enter } from "./effects.js";
import { Fingers } from "./fingers.js";
import { drawNodes, makeShape } from "./scene.js";

/**
 * As ludolog_web/boards.py makes it. Its nodes are in pixels, `scale` of them to a unit.
 * @typedef {object} Board
 * @property {string} key
 * @property {string} title
 * @property {number} width
 * @property {number} height
 * @property {number} scale
 * @property {boolean} drags
 * @property {boolean} holds
 * @property {string[]} order
 * @property {Record<string, [number, number, string, number, Label[], import("./effects.js").Entrance?]>} nodes
 * @typedef {[string, string, number, number, number, number]} Label a key, words and a box
 * @typedef {object} Showing
 * @property {string} [label] with none, it is only a picture beside words that say the same
 * @property {boolean} [animate]
 * @property {number} [overview] each new one ends any zoom
 * @property {(gesture: import("./app.js").Model) => Promise<boolean>} [touched]
 */

const MOTION = 120;
const calm = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {WeakMap<Label, import("./dom.js").View>} */
const named = new WeakMap();

class BoardView {
  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.svg = svg;
    this.shapes = svg.appendChild(makeShape("g"));
    this.shapes.setAttribute("aria-hidden", "true");
    this.effects = svg.appendChild(makeShape("g"));
    this.effects.setAttribute("aria-hidden", "true");
    /** @type {Animation[]} */
    this.entrances = [];
    this.names = svg.appendChild(makeShape("g"));
    this.names.setAttribute("class", "names");
    /** @type {Board} */
    this.board = null;
    /** @type {import("./scene.js").Drawn} */
    this.drawn = new Map();
    this.fingers = new Fingers(svg);
    this.overview = 0;
  }

  /**
   * @param {Board} board
   * @param {Showing} showing
   */
  show(board, { label, animate, overview, touched }) {
    const old = this.board;
    this.fingers.follow(board, touched, old?.key !== board.key || overview !== this.overview);
    [this.board, this.overview] = [board, overview];
    if (board === old) return;
    const lively = old?.key === board.key && animate && app.frame.motion && !this.fingers.dragging;
    const moving = lively && old.scale === board.scale;
    this.shapes.setAttribute("class", moving ? "gliding" : "");
    const nodes = board.order.map((key) => /** @type {any} */ ([key, ...board.nodes[key]]));
    this.drawn = drawNodes(this.shapes, this.drawn, nodes, moving ? MOTION : 0);
    for (const animation of this.entrances) animation.finish();
    const entering = lively && !calm.matches ? board.order.filter((key) => board.nodes[key][5] && !old.nodes[key]) : [];
    this.entrances = entering.flatMap((key) => enter(this.drawn.get(key).element, this.effects, board.nodes[key][5], MOTION));
    if (label) render(this.names, labelsOf(board).map((each) => nameView(each, Boolean(touched))));
  }
}

/**
 * @param {Label} label
 * @param {boolean} playable
 */
function nameView(label, playable) {
  const [key, words, x, y, width, height] = label;
  const props = { key, x, y, width, height, role: playable ? "button" : "img", "aria-label": words };
  return named.get(label) ?? named.set(label, h("rect", props)).get(label);
}

/** @param {Board} board */
export const labelsOf = (board) => board.order.flatMap((key) => board.nodes[key][4]);

/**
 * Keep a picture that boards refer to by its id.
 * @param {Record<string, string>} image
 */
export function keepImage({ id, markup }) {
  if (!document.getElementById(id)) document.getElementById("images").insertAdjacentHTML("beforeend", markup);
}

const viewOf = perElement((svg) => new BoardView(svg));

/**
 * @param {Board} board
 * @param {Showing} showing
 */
export function boardView(board, showing = {}) {
  const { label, touched } = showing;
  // As an application, it gets the arrow keys that a screen reader would otherwise keep.
  const role = touched ? "application" : "group";
  const named = label ? { role, "aria-label": label, tabindex: touched ? 0 : null } : { "aria-hidden": "true" };
  const hook = (/** @type {Element} */ svg) => viewOf(svg).show(board, showing);
  return h("svg.board", { ...named, class: touched && "playable", own: true, hook });
}
