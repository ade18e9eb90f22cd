// What fingers do on a board: taps, holds, swipes and drags for the game, and a pinch for the lens.

import { app, latestOnly } from "./app.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {{x: number, y: number}} Point
 * @typedef {{id: number, from: Point, start: any, travelled: boolean, swipe?: Promise<boolean>}} Finger
 */

const DRAG = 12; // Pixels.
const SWIPE = 24;
const DENSE = 40;
const SLOPPY = 0.7; // Units.
const MOST_ZOOM = 3;
const HOLD = 400; // Milliseconds.

const apart = (/** @type {Point} */ a, /** @type {Point} */ b) => Math.hypot(a.x - b.x, a.y - b.y);
const within = (/** @type {number} */ value, low = 0, high = 1) => Math.min(Math.max(value, low), high);

/** @param {Element} node */
function middleOf(node) {
  const box = node.getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

export class Fingers {
  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.svg = svg;
    // Chromium takes a quick stroke for a fling, and then swallows the next tap, as if to stop it.
    svg.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault(), { passive: false });
    /** @type {Board} */
    this.board = null;
    /** @type {(gesture: any) => Promise<boolean>} */
    this.touched = null;
    /** The part that shows: its corner in units, and its magnification. */
    this.lens = { x: 0, y: 0, zoom: 1 };
    /** @type {Map<number, Point>} */
    this.down = new Map();
    /** The one that the game hears of. @type {Finger} */
    this.finger = null;
    /** What the fingers on the lens took hold of. @type {{spot: Point, span: number, zoom: number}} */
    this.held = null;
    this.drags = latestOnly();
    this.pointed = false;
    this.resting = 0;
    /** The last press or lift of a pointer, which tells what asks for a context menu. @type {PointerEvent} */
    this.last = null;
    svg.onpointerdown = (event) => {
      this.last = event;
      if (this.touched && !event.button) this.press(event);
    };
    svg.onpointermove = (event) => this.down.has(event.pointerId) && this.move(event);
    svg.onpointerup = svg.onpointercancel = (event) => this.down.has(event.pointerId) && this.lift(event);
    svg.onclick = (event) => this.touched && this.activate(event);
    svg.oncontextmenu = (event) => this.touched && this.menu(event);
  }

  get dragging() {
    return Boolean(this.finger?.travelled && this.board.drags);
  }

  /**
   * @param {Board} board
   * @param {(gesture: any) => Promise<boolean>} touched
   * @param {boolean} whole whether to end any zoom
   */
  follow(board, touched, whole) {
    if (board.key !== this.board?.key) this.finger = null;
    [this.board, this.touched] = [board, touched];
    if (whole) [this.lens, this.held] = [{ x: 0, y: 0, zoom: 1 }, null];
    this.frame();
  }

  frame() {
    const { board, lens, svg } = this;
    const units = [lens.x, lens.y, board.width / lens.zoom, board.height / lens.zoom];
    const box = units.map((length) => length * board.scale).join(" ");
    if (box !== svg.getAttribute("viewBox")) svg.setAttribute("viewBox", box);
    svg.style.overflow = lens.zoom > 1 ? "hidden" : "";
  }

  /**
   * Return a point of the window in the board's units.
   * @param {Point} point
   */
  units({ x, y }) {
    const { board, lens } = this;
    const box = this.svg.getBoundingClientRect();
    return {
      x: lens.x + (((x - box.x) / box.width) * board.width) / lens.zoom,
      y: lens.y + (((y - box.y) / box.height) * board.height) / lens.zoom,
    };
  }

  /** @param {Point} point */
  tapAt(point) {
    return { type: "Tap", board: this.board.key, ...this.units(point) };
  }

  /** @param {PointerEvent} event */
  press(event) {
    const { board, svg } = this;
    const from = { x: event.clientX, y: event.clientY };
    if (event.isPrimary) [this.down, this.finger, this.held] = [new Map(), null, null];
    this.down.set(event.pointerId, from);
    this.pointed = true;
    svg.setPointerCapture(event.pointerId);
    for (const animation of svg.getAnimations({ subtree: true })) animation.finish();
    const large = Math.max(board.width, board.height) > 9 || svg.clientWidth / board.width < DENSE;
    if (this.down.size > 1 && large && !this.dragging) this.takeHold();
    else if (!this.finger) this.finger = { id: event.pointerId, from, start: this.tapAt(from), travelled: false };
    clearTimeout(this.resting);
    if (!board.holds || this.down.size > 1) return;
    this.resting = setTimeout(() => this.hold(), HOLD);
    if (event.pointerType === "mouse") return;
    // The lift must not click on a dialog that the hold has opened under the finger.
    event.target.addEventListener("touchend", (end) => end.cancelable && end.preventDefault(), { once: true });
  }

  /** The game hears no more of a finger that has held. */
  hold() {
    const { finger } = this;
    if (!finger || finger.travelled) return;
    this.finger = null;
    this.touched({ type: "Hold", at: finger.start });
  }

  /**
   * A right click, the keyboard and a screen reader hold by asking for a menu. Some browsers also
   * ask for one during a long press, or as it ends.
   * @param {MouseEvent} event
   */
  menu(event) {
    const { last } = this;
    const node = /** @type {Element} */ (event.target);
    const hold = (/** @type {Point} */ point) => this.touched({ type: "Hold", at: this.tapAt(point) });
    event.preventDefault();
    this.last = null;
    if (!this.board.holds) return;
    if (this.down.size) return this.down.size === 1 && this.hold();
    if (last?.button === 2) return hold(event);
    if (last && event.timeStamp - last.timeStamp < HOLD) return;
    if (node.parentElement.matches(".names")) hold(middleOf(node));
    else app.link.send({ type: "Keystroke", name: "enter", shift: true });
  }

  /** @param {PointerEvent} event */
  move(event) {
    const { finger, board } = this;
    const to = { x: event.clientX, y: event.clientY };
    this.down.set(event.pointerId, to);
    if (this.held) return this.moveLens();
    if (finger?.id !== event.pointerId) return;
    const { start, from } = finger;
    if (board.drags) {
      finger.travelled ||= apart(from, to) > DRAG;
      const drag = { type: "Drag", start, ...this.units(to) };
      if (finger.travelled) this.drags(() => this.touched(drag));
    } else if (!finger.travelled && apart(from, to) > SWIPE) {
      finger.travelled = true;
      if (this.lens.zoom > 1) return this.takeHold();
      const [dx, dy] = [to.x - from.x, to.y - from.y];
      const ways = Math.abs(dx) > Math.abs(dy) ? ["left", "right", dx] : ["up", "down", dy];
      finger.swipe = this.touched({ type: "Swipe", direction: ways[Number(ways[2]) > 0 ? 1 : 0], start });
    }
  }

  /**
   * A swipe that did nothing and stayed near its start counts as a tap.
   * @param {PointerEvent} event
   */
  async lift(event) {
    const lifted = event.type === "pointerup";
    this.last = event;
    if (lifted && !this.finger?.travelled) this.move(event);
    const { finger } = this;
    const end = this.units(this.down.get(event.pointerId));
    this.down.delete(event.pointerId);
    if (this.held) return this.takeHold();
    if (finger?.id !== event.pointerId) return;
    const { start } = finger;
    const dragged = this.dragging;
    this.finger = null;
    if (dragged) {
      this.drags(null);
      this.touched({ type: "Drag", start, ...end, done: true });
    } else if (lifted && (!finger.travelled || (apart(start, end) < SLOPPY && !(await finger.swipe)))) {
      this.touched(start);
    }
  }

  /**
   * A screen reader may click on a node with no finger.
   * @param {MouseEvent} event
   */
  activate({ target, detail }) {
    const node = /** @type {Element} */ (target);
    if (!(this.pointed && detail) && node.parentElement?.matches(".names")) this.touched(this.tapAt(middleOf(node)));
    this.pointed = false;
  }

  grip() {
    const [a, b = a] = this.down.values();
    return { middle: { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }, span: Math.max(apart(a, b), 1) };
  }

  /** Give the fingers that are down to the lens. The game hears no more of them. */
  takeHold() {
    const grip = this.down.size ? this.grip() : null;
    this.finger = null;
    this.held = grip && { spot: this.units(grip.middle), span: grip.span, zoom: this.lens.zoom };
  }

  /** Zoom and shift, so that what the fingers held stays between them. */
  moveLens() {
    const { board, held } = this;
    const { middle, span } = this.grip();
    const zoom = within((held.zoom * span) / held.span, 1, MOST_ZOOM);
    this.lens = { x: 0, y: 0, zoom };
    const under = this.units(middle);
    this.lens.x = within(held.spot.x - under.x, 0, board.width * (1 - 1 / zoom));
    this.lens.y = within(held.spot.y - under.y, 0, board.height * (1 - 1 / zoom));
    this.frame();
  }
}
