// A second worker. It gets the snapshot, and then one job at a time.

import { resume } from "./python.js";

/** @type {Promise<any>} */
let starting = null;

onmessage = async ({ data }) => {
  if (data instanceof Blob) return void (starting = resume(data));
  try {
    const python = await starting;
    python.runPython("import random; random.seed()");
    const report = (/** @type {number} */ done, /** @type {string} */ text) => postMessage({ progress: [done, text] });
    const [run, request] = [python.pyimport("ludolog_web.offline.jobs.run"), python.toPy(data)];
    const result = run(request, report);
    const reply = result.toJs();
    for (const proxy of [run, request, result]) proxy.destroy();
    postMessage({ reply }, { transfer: [reply.buffer] });
  } catch (error) {
    console.error(error);
    postMessage({});
  }
};
