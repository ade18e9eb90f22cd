// Has the service worker keep this build, and lets a newer one take over when the app says so.

const { serviceWorker } = navigator;
/** @type {ServiceWorkerRegistration} */
let registration = null;

/**
 * Wait until the build is kept, and say whether it is. If not, the app runs from the network.
 * @param {(done: number) => void} progress
 * @param {() => void} newer is called when a newer build is ready
 */
export async function keepBuild(progress, newer) {
  if (!serviceWorker) return false;
  const listen = () => registration.installing?.addEventListener("statechange", newer);
  try {
    registration = (await serviceWorker.getRegistration("./")) ?? null;
    const ours = registration?.active && registration.scope === new URL(".", location.href).href;
    if (!ours) registration = await serviceWorker.register("service.js", { updateViaCache: "none" });
  } catch {
    return false;
  }
  listen();
  registration.onupdatefound = listen;
  // An app on a home screen may stay open for weeks.
  addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
  const first = registration.installing ?? registration.waiting;
  if (registration.active || !first) return Boolean(registration.active);
  serviceWorker.onmessage = ({ data }) => progress(data);
  const kept = await new Promise((done) => {
    first.addEventListener("statechange", () => /activated|redundant/.test(first.state) && done(first.state));
  });
  serviceWorker.onmessage = null;
  return kept === "activated";
}

export const newerBuild = () => Boolean(registration?.active && registration.waiting);

export function takeNewerBuild() {
  const { waiting } = registration;
  waiting.addEventListener("statechange", () => waiting.state === "activating" || location.reload());
  waiting.postMessage("take over");
}
