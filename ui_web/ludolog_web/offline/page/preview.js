// Home as it last was, to show while Python starts.

import { app, storage } from "./app.js";
import { keepImage } from "./board.js";

const KEY = `ludolog home ${new URL(".", location.href).pathname}`;
let timer = 0;

/**
 * Call after each frame.
 * @param {string} build
 */
export function keepPreview(build) {
  function keep() {
    const { frame } = app;
    if (frame?.depth !== 0) return;
    const pictures = [...app.pictures].filter(([name]) => name.startsWith(`${frame.screen}/`));
    const drawn = JSON.stringify(pictures);
    const used = [...document.getElementById("images").children].filter(({ id }) => drawn.includes(id));
    const images = used.map(({ id, outerHTML }) => ({ id, markup: outerHTML }));
    try {
      storage("localStorage")[KEY] = JSON.stringify({ build, frame, pictures, images });
    } catch {
      // With no room for it, a start shows only its progress.
    }
  }
  clearTimeout(timer);
  timer = setTimeout(keep, 300);
}

/**
 * Put the kept Home in place, and say whether there is one. Another build's may not fit this page.
 * @param {string} build
 */
export function showPreview(build) {
  const kept = JSON.parse(storage("localStorage")[KEY] ?? "{}");
  if (kept.build !== build) return false;
  [app.frame, app.pictures] = [kept.frame, new Map(kept.pictures)];
  for (const image of kept.images) keepImage(image);
  return true;
}

/**
 * Return the pictures under the number that Home has now, so that they do not blink.
 * @param {number} layer
 * @returns {[string, any][]}
 */
export const picturesFor = (layer) => [...app.pictures].map(([name, it]) => [name.replace(/^\d+/, `${layer}`), it]);
