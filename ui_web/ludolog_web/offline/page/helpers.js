// The second workers, which do the slow work. To cancel a job is to end its worker.

const MOST = 2; // So that a long review holds up no hint. Each takes as much memory as the app.
const PATIENCE = 1000; // Most jobs end sooner than another worker would start.

/** @typedef {{worker: Worker, job: number | null}} Helper */

export class Helpers {
  /**
   * @param {Blob} snapshot
   * @param {(job: number, news: {progress?: [number, string], reply?: Uint8Array}) => void} heard
   */
  constructor(snapshot, heard) {
    this.snapshot = snapshot;
    this.heard = heard;
    /** @type {Helper[]} */
    this.all = [];
    /** @type {Map<number, Uint8Array>} */
    this.waiting = new Map();
  }

  /**
   * @param {number} job
   * @param {any} request Python's bytes
   */
  start(job, request) {
    this.waiting.set(job, request.toJs());
    this.deal();
    setTimeout(() => {
      if (this.waiting.has(job) && this.all.length < MOST) this.hire();
      this.deal();
    }, PATIENCE);
  }

  /** @param {number} job */
  cancel(job) {
    this.waiting.delete(job);
    for (const helper of this.all) if (helper.job === job) this.end(helper);
    this.deal();
  }

  /** Hand out the jobs that wait, and keep at most one worker idle. */
  deal() {
    if (!this.all.length) this.hire();
    for (const [job, request] of this.waiting) {
      const helper = this.all.find((it) => it.job === null);
      if (!helper) return;
      helper.job = job;
      helper.worker.postMessage(request, [request.buffer]);
      this.waiting.delete(job);
    }
    for (const spare of this.all.filter((it) => it.job === null).slice(1)) this.end(spare);
  }

  hire() {
    const worker = new Worker(new URL("helper.js", import.meta.url), { type: "module" });
    /** @type {Helper} */
    const helper = { worker, job: null };
    const take = (/** @type {any} */ news) => {
      const { job } = helper;
      if (!news.progress) helper.job = null;
      if (!news.progress && !news.reply) this.end(helper);
      if (job === null) return;
      this.heard(job, news);
      this.deal();
    };
    worker.onmessage = ({ data }) => take(data);
    worker.onerror = (event) => take(event.preventDefault() ?? {});
    worker.postMessage(this.snapshot);
    this.all.push(helper);
  }

  /** @param {Helper} helper */
  end(helper) {
    helper.worker.terminate();
    this.all = this.all.filter((it) => it !== helper);
  }
}
