// Keeps Teach's work half done, so that a test can act in the middle of it without racing it.
import { setTimeout as pause } from "node:timers/promises";
import { idle } from "./page.js";

/**
 * For `site.open`. `window.reads` lists the features asked for each photo, `window.trainings` counts
 * the requests to train, and `window.trainer` is the worker that got the last.
 */
export const watchWork = (page) =>
  page.evaluateOnNewDocument(() => {
    Object.assign(window, { reads: [], trainings: 0, held: [] });
    const gate = (step, go) => (window.holding === step ? window.held.push(go) : go());

    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (...message) {
      const send = () => postMessage.apply(this, message);
      const [source, wanted] = message[0].argumentList ?? [];
      const isFile = source?.value instanceof Blob || source?.value instanceof Uint8Array;
      if (message[0].path?.[0] === "train") {
        Object.assign(window, { trainings: window.trainings + 1, trainer: this });
        gate("train", send);
      } else if (isFile && wanted?.value?.features) {
        window.reads.push(wanted.value.features.join());
        gate("read", send);
      } else send();
    };

    const { write } = WritableStreamDefaultWriter.prototype;
    WritableStreamDefaultWriter.prototype.write = function (chunk) {
      return new Promise((resolve) => gate("pack", () => resolve(write.call(this, chunk))));
    };
  });

/** Until `release`, each step of one kind waits: "read" a photo, "train", or "pack" part of a zip. */
export const hold = (page, step) => page.evaluate(`window.holding = "${step}"`);

export const untilHeld = (page, count = 1) => page.waitForFunction(`held.length >= ${count}`);

/** Lets held steps through a few at a time until `isDone` says so. */
export async function trickleUntil(page, isDone, few = 1) {
  const deadline = Date.now() + 120_000;
  while (!(await isDone())) {
    if (Date.now() > deadline) throw new Error(`Never happened: ${isDone}`);
    await page.evaluate(`for (const go of held.splice(0, ${few})) go()`);
    await pause(200);
  }
}

export async function release(page) {
  await page.evaluate("window.holding = undefined; for (const go of held.splice(0)) go()");
  await idle(page);
}
