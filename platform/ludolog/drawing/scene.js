// Draws a board's nodes, for the browser front end and for exported pages.

/**
 * A node's key, its place, its shapes as SVG from that place, and its opacity.
 * @typedef {[string, number, number, string, number?]} Placed
 * @typedef {Map<string, {element: SVGElement, node?: Placed}>} Drawn
 */

/** @param {string} tag */
export const makeShape = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);

/**
 * Leave alone the shapes at either end that are the same, since a text is slow to lay out again.
 * @param {SVGElement} element
 * @param {string} before
 * @param {string} after
 */
function drawShapes(element, before, after) {
  const [old, wanted] = [before, after].map((shapes) => shapes.match(/<(text|svg).*?<\/\1>|<[^>]*>/gs) ?? []);
  let [first, last] = [0, 0];
  const shared = Math.min(old.length, wanted.length);
  while (first < shared && old[first] === wanted[first]) first++;
  while (first + last < shared && old.at(-1 - last) === wanted.at(-1 - last)) last++;
  for (const stale of [...element.children].slice(first, old.length - last)) stale.remove();
  const [fresh, following] = [wanted.slice(first, wanted.length - last).join(""), element.children[first]];
  if (fresh) (following ?? element).insertAdjacentHTML(following ? "beforebegin" : "beforeend", fresh);
}

/**
 * A node that keeps its key keeps its element, and so glides where a style gives it a transition.
 * @param {Element} parent
 * @param {Drawn} old what the last call returned
 * @param {Placed[]} nodes
 * @param {number} fading the milliseconds in which a new node fades in
 * @returns {Drawn}
 */
export function drawNodes(parent, old, nodes, fading = 0) {
  const keys = new Set(nodes.map(([key]) => key));
  for (const [key, { element }] of old) if (!keys.has(key)) element.remove();
  /** @type {Drawn} */
  const drawn = new Map();
  let following = parent.firstChild;
  const reordered = [];
  for (const [key] of nodes) {
    if (drawn.has(key)) continue;
    const known = old.get(key) ?? { element: makeShape("g") };
    drawn.set(key, known);
    if (known.element === following) following = following.nextSibling;
    else reordered.push(parent.insertBefore(known.element, following));
  }
  // An element that is put in anew glides only from a place that has been worked out for it.
  for (const element of reordered) if (element.style.transform) void getComputedStyle(element).transform;
  for (const node of nodes) {
    const [key, x, y, shapes, opacity = 1] = node;
    const { element, node: before } = drawn.get(key);
    if (shapes !== before?.[3]) drawShapes(element, before?.[3] ?? "", shapes);
    if (x !== before?.[1] || y !== before[2]) element.style.transform = `translate(${x}px,${y}px)`;
    if (opacity !== (before?.[4] ?? 1)) element.style.opacity = String(opacity);
    if (fading && !before) element.animate({ opacity: [0, opacity] }, fading);
    drawn.set(key, { element, node });
  }
  return drawn;
}
