// What all the views share: the present frame, and the way to the presenters.

/**
 * The models are those of ludolog/present/models.py, as JSON.
 * @typedef {{type: string, [field: string]: any}} Model
 * @typedef {[number, number, number, number]} Area
 * @typedef {{model: Model, places?: any, rows?: Record<string, Model>}} Layer
 * @typedef {{layer: number, row?: number}} At where a control is
 * @typedef {object} Frame
 * @property {string} title
 * @property {boolean} dark
 * @property {boolean} motion
 * @property {boolean} sound
 * @property {boolean} portrait
 * @property {boolean} compact
 * @property {number} scale
 * @property {number} depth
 * @property {string} place
 * @property {number} [navigation]
 * @property {number} screen
 * @property {number[]} overlays
 * @property {Record<string, Layer>} layers
 * @property {Record<string, any>} boards
 * @property {Record<string, string>} icons
 * @typedef {object} Link
 * @property {(intent: Model) => Promise<boolean>} send says whether the intent was used
 * @property {(news: Model | ArrayBuffer) => void} tell is for what need not be sent again
 * @property {() => boolean} settled whether every intent has been answered
 * @property {() => Promise<boolean>} drained waits for room, and says whether the link is up
 * @typedef {object} Trouble why there is no link
 * @property {string} title
 * @property {string} text
 * @property {string} [icon]
 * @property {number | null} [progress] null if it is not known
 * @property {{label: string, run: () => void}} [action]
 * @property {boolean} [patient] whether its words wait a moment, in case the link comes
 * @property {boolean} [preview] whether the frame may show meanwhile
 * @typedef {object} Listener
 * @property {() => object} hello what the page adds to its first message
 * @property {(fresh: boolean, lost: boolean) => void} linked
 * @property {(message: Model | ArrayBuffer) => void} heard
 * @property {(trouble: Trouble) => void} unlinked
 * @typedef {(listener: Listener) => Link} Connect
 */

export const app = {
  /** @type {Frame} */
  frame: null,
  /** @type {Link} */
  link: null,
  /** The number of links so far. What a view has told an earlier one, it must tell again. */
  links: 0,
  /** Thumbnails by name. @type {Map<string, any>} */
  pictures: new Map(),
  draw() {},
};

/**
 * A browser may refuse storage. The page then works until it is closed.
 * @param {"localStorage" | "sessionStorage"} name
 * @returns {Record<string, string>}
 */
export function storage(name) {
  try {
    return window[name] ?? {};
  } catch {
    return {};
  }
}

/** The intents that no frame has confirmed yet. */
export class Unanswered {
  /** @type {{n: number, text: string, answer: (used: boolean) => void}[]} */
  all = [];
  count = 0;

  /**
   * @param {Model} intent
   * @param {(text: string) => void} send
   * @returns {Promise<boolean>}
   */
  add(intent, send) {
    const [n, text] = [++this.count, JSON.stringify({ ...intent, n: this.count })];
    send(text);
    return new Promise((answer) => this.all.push({ n, text, answer }));
  }

  /**
   * @param {Model} frame
   * @param {() => void} draw
   */
  confirm({ seen, unused }, draw) {
    const answered = this.all.splice(0, this.all.filter(({ n }) => n <= seen).length);
    draw();
    for (const { n, answer } of answered) answer(!unused.includes(n));
  }

  forget() {
    for (const { answer } of this.all.splice(0)) answer(true);
  }
}

/**
 * @param {At} at
 * @param {string} id
 */
export const press = (at, id) => app.link.send({ type: "Pressed", ...at, id });

/**
 * @param {At} at
 * @param {string} id
 * @param {string | number} value
 */
export const edit = ({ layer }, id, value) => app.link.send({ type: "Edited", layer, id, value });

/** Return a function that sends only the latest of its calls while an earlier one is on its way. */
export function latestOnly() {
  /** @type {(() => Promise<unknown>) | null} */
  let next = null;
  let busy = false;
  return async (/** @type {(() => Promise<unknown>) | null} */ send) => {
    next = send;
    if (busy) return;
    for (busy = true; next; ) {
      const now = next;
      next = null;
      await now();
    }
    busy = false;
  };
}

/**
 * Apply a JSON merge patch. What it leaves alone stays the same object.
 * @param {any} old
 * @param {any} patch
 */
export function merged(old, patch) {
  if (typeof patch !== "object" || Array.isArray(patch)) return patch;
  // With no prototype, since a game may give a node any key.
  const value = Object.assign(Object.create(null), typeof old === "object" ? old : null);
  for (const [key, change] of Object.entries(patch)) {
    if (change === null) delete value[key];
    else value[key] = merged(Array.isArray(value[key]) ? null : value[key], change);
  }
  return value;
}
