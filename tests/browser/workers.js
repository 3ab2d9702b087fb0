// Watching the page's workers, and making them slow or faulty, whatever the machine and the build.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";

/**
 * Runs in the page, first before any job. Each later worker runs `prelude` before its own script, and is counted in
 * `workers`. The page's script must be a blob, as only such a worker is under its security policy.
 */
export function watchWorkers(prelude) {
  if (globalThis.workers) return void (globalThis.workers.prelude = prelude);
  const workers = (globalThis.workers = { prelude, started: 0, running: 0, refused: new Set() });
  const [{ createObjectURL }, RealWorker] = [URL, Worker];
  const scripts = new Map();
  URL.createObjectURL = (blob) => {
    const url = createObjectURL(blob);
    return scripts.set(url, blob), url;
  };
  globalThis.Worker = class extends RealWorker {
    constructor(url) {
      super(createObjectURL(new Blob([`{${workers.prelude}};`, scripts.get(url)], { type: "text/javascript" })));
      workers.started++;
      workers.running++;
      this.addEventListener("message", (event) => {
        if (!event.data.refused) return;
        workers.refused.add(event.data.refused);
        event.stopImmediatePropagation();
      });
    }

    terminate() {
      workers.running--;
      super.terminate();
    }
  };
}

const afterEachReply = (code) => `const send = postMessage; self.postMessage = (reply) => { send(reply); ${code} };`;

export const pauseAfterEachReply = (milliseconds) => afterEachReply(`for (const end = Date.now() + ${milliseconds}; Date.now() < end; );`);
/** Like one endless run, after the first report of progress. */
export const HANG = afterEachReply("for (;;);");
/** The module gives up when the browser refuses a reply. */
export const PANIC = `self.postMessage = () => { throw new WebAssembly.RuntimeError("unreachable"); };`;
/** A reply that the page cannot read, as from the worker of another release. Nothing is logged. */
export const FAIL_UNSEEN = `postMessage("unknown");`;

/** The worker asks `other` for a script and for data, and tells what was refused. Its job's replies wait for that. */
export const askOtherHost = (other) => `
  const held = [], send = postMessage;
  self.postMessage = (reply) => held.push(reply);
  addEventListener("securitypolicyviolation", ({ effectiveDirective }) => {
    send({ refused: effectiveDirective });
    if (effectiveDirective !== "connect-src") return;
    self.postMessage = send;
    held.splice(0).forEach((reply) => send(reply));
  });
  try { importScripts("${other}"); } catch { send({ refused: "importScripts" }); }
  fetch("${other}").catch(() => {});`;

/** Starts a second server for `body`, and fails if it is asked for anything. */
export async function withOtherHost(body) {
  let requests = 0;
  const other = createServer((_, response) => response.end(String(requests++))).listen(0, "127.0.0.1");
  await once(other, "listening");
  try {
    await body(`http://127.0.0.1:${other.address().port}/`);
    assert.equal(requests, 0);
  } finally {
    other.close();
  }
}
