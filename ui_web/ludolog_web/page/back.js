// The browser's Back does what Esc does. Its history has an entry for each step back in the app.

import { app } from "./app.js";

let travelling = false;
const here = () => history.state?.depth ?? 0;

/** Call after each frame. */
export function matchHistory() {
  const { depth } = app.frame;
  if (travelling || !app.link.settled()) return;
  for (let step = here(); step < depth; step++) history.pushState({ depth: step + 1 }, "");
  if (here() > depth) {
    travelling = true;
    history.go(depth - here());
  }
}

export function listenToBack() {
  addEventListener("popstate", () => {
    if (!app.frame) return;
    const steps = travelling ? 0 : app.frame.depth - here();
    travelling = false;
    for (let step = 0; step < steps; step++) app.link.send({ type: "Keystroke", name: "escape" });
    matchHistory();
  });
}
