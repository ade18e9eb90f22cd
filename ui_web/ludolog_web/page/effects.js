// Plays the entrance of a group that is new on a board: its delay, and its effects.

import { makeShape } from "./scene.js";

/**
 * As ludolog_web/boards.py makes it, in milliseconds and in the board's pixels.
 * @typedef {[number, [string, Pose[]][]]} Entrance a delay, and each effect's shapes and poses
 * @typedef {[number, number, number, number, number]} Pose a time, a place, a scale and an opacity
 */

/**
 * @param {SVGElement} element the group's own
 * @param {Element} layer where its effects go, for as long as they last
 * @param {Entrance} entrance
 * @param {number} fading the milliseconds in which the group fades in
 * @returns {Animation[]} finish these to end it early
 */
export function enter(element, layer, [delay, effects], fading) {
  const opacity = [0, Number(element.style.opacity || 1)];
  const shown = element.animate({ opacity }, { delay, duration: fading, fill: "backwards" });
  const passing = effects.map(([shapes, poses]) => {
    const effect = layer.appendChild(makeShape("g"));
    effect.setAttribute("opacity", "0");
    effect.insertAdjacentHTML("beforeend", shapes);
    const start = poses[0][0];
    const duration = poses.at(-1)[0] - start || 1;
    const frames = poses.map(([time, x, y, scale, alpha]) => ({
      offset: (time - start) / duration,
      transform: `translate(${x}px,${y}px) scale(${scale})`,
      opacity: alpha,
    }));
    const animation = effect.animate(frames, { delay: start, duration });
    animation.addEventListener("finish", () => effect.remove());
    return animation;
  });
  return [shown, ...passing];
}
