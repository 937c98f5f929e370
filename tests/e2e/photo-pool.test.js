import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { buildHarness } from "../../scripts/harness.ts";
import { needs } from "../support/data.js";
import { BROWSERS, useSite } from "../support/page.js";
import { defineDrawFile, intercept, weightsFile, workerReach } from "../support/photos.js";

const modules = ["library/photos/read.ts", "library/photos/weights.ts", "library/workers/start.ts"];
const mounts = { "/data/": "data", "/": await buildHarness("pool", modules) };

/** A page with `workers`, every worker started, and `batch(count, options)`, a batch's outcomes. */
async function open(site) {
  const page = await site.open();
  await defineDrawFile(page);
  await page.evaluate(() => {
    window.workers = [];
    window.Worker = class extends Worker {
      constructor(...given) {
        super(...given);
        workers.push(this);
      }
    };
    window.batch = async (count, { onDone, ...options } = {}) => {
      const outcomes = [];
      let done = 0;
      await harness.readPhotos([...Array(count).keys()], {
        features: ["pixels"],
        source: (seed) => drawFile("photo.png", seed),
        onPhoto(seed, { features }) {
          outcomes[seed] = Math.round(features.pixels[0] * 255);
          return onDone?.(++done);
        },
        onProblem(seed, { kind }) {
          outcomes[seed] = kind;
        },
        ...options,
      });
      return outcomes;
    };
  });
  return page;
}

const upTo = (count) => [...Array(count).keys()];

for (const browser of BROWSERS)
  describe(`the photo pool in ${browser}`, () => {
    const site = useSite(browser, { mounts });

    test("a batch holds few photos at once, tells its progress, and lets one photo go first", async () => {
      const page = await open(site);
      const run = await page.evaluate(async () => {
        const file = await drawFile("photo.png");
        const run = { mostHeld: 0, progress: [], cores: navigator.hardwareConcurrency };
        let [fetched, finished] = [0, 0];
        await batch(200, {
          source() {
            run.mostHeld = Math.max(run.mostHeld, ++fetched - finished);
            return file;
          },
          onDone(done) {
            finished = done;
            if (done !== 20) return;
            return harness.readPhoto(file, { features: [] }).then(() => {
              run.doneBeforeSingle = finished;
            });
          },
          onProgress: ({ done }) => run.progress.push(done),
        });
        return { ...run, workers: workers.length };
      });
      assert.deepEqual(run.progress, upTo(201));
      assert.ok(run.workers <= run.cores);
      assert.ok(run.mostHeld <= 4 * run.workers, `held ${run.mostHeld}`);
      assert.ok(run.doneBeforeSingle < 200);
    });

    test("cancelling stops the batch, and the pool goes on working", async () => {
      const page = await open(site);
      const run = await page.evaluate(async () => {
        const controller = new AbortController();
        let finished = 0;
        const onDone = (done) => {
          finished = done;
          if (done === 5) controller.abort();
        };
        const error = await batch(500, { signal: controller.signal, onDone }).catch(
          ({ name }) => name,
        );
        return { error, next: await batch(10), finished };
      });
      assert.deepEqual(run, { error: "AbortError", next: upTo(10), finished: 5 });
    });

    test("no photo is lost when workers are killed", async () => {
      const page = await open(site);
      const outcomes = await page.evaluate(() =>
        batch(60, { onDone: (done) => done === 10 && workers.map((worker) => worker.terminate()) }),
      );
      assert.deepEqual(outcomes, upTo(60));
    });

    test("a photo that kills its worker every time fails alone", async () => {
      const page = await open(site);
      const outcomes = await page.evaluate(() => {
        const { postMessage } = Worker.prototype;
        Worker.prototype.postMessage = function (message, ...rest) {
          if (message.argumentList?.[0]?.value?.name === "fatal.png") this.terminate();
          else postMessage.call(this, message, ...rest);
        };
        return batch(20, { source: (seed) => drawFile(seed === 7 ? "fatal.png" : "ok.png", seed) });
      });
      assert.deepEqual(outcomes, upTo(20).with(7, "Crashed"));
    });

    test("it needs no timers or frames, which a hidden tab slows or stops", async () => {
      const page = await open(site);
      await (await page.browserContext().newPage()).bringToFront();
      const outcomes = await page.evaluate(async () => {
        const files = await Promise.all(
          [...Array(30).keys()].map((seed) => drawFile("a.png", seed)),
        );
        for (const name of [
          "setTimeout",
          "setInterval",
          "requestAnimationFrame",
          "requestIdleCallback",
        ])
          window[name] = () => 0;
        return batch(30, { source: (seed) => files[seed] });
      });
      assert.deepEqual(outcomes, upTo(30));
    });

    test(
      "bad weights are named, pixels still work, and a repair is noticed",
      needs(weightsFile("fast")),
      async () => {
        const weights = readFileSync(weightsFile("fast"));
        const cut = weights.subarray(0, 100_000);
        const faults = [
          [(response) => response.writeHead(404).end(), /not on this site.*npm start/],
          [(response) => response.writeHead(503).end(), /error 503\. Try again in a moment\.$/],
          [(response) => response.end(cut), /have 100000 bytes/],
          [(response) => response.end(Buffer.alloc(weights.length, 7)), /damaged/],
          [
            (response) =>
              response
                .writeHead(200, { "content-length": weights.length })
                .write(cut, () => response.destroy()),
            /did not finish downloading|have \d+ bytes/,
          ],
        ];
        const page = await open(site);
        const attempt = () =>
          page.evaluate(() =>
            batch(3, { features: ["pixels", "fast"] }).catch(({ kind, message }) => ({
              kind,
              message,
            })),
          );
        for (const [respond, expected] of faults) {
          const restore = intercept(site.server, /weights/, (_, response) => respond(response));
          const { kind, message } = await attempt().finally(restore);
          assert.equal(kind, "MissingWeights");
          assert.match(message, expected);
          assert.deepEqual(await page.evaluate(() => batch(2)), upTo(2));
        }
        await page.evaluate(() => {
          harness.watchDownloads((download) => {
            window.lastDownload = download ?? window.lastDownload;
          });
        });
        assert.deepEqual(await attempt(), upTo(3));
        const { length } = weights;
        assert.deepEqual(await page.evaluate("lastDownload"), {
          kind: "fast",
          loaded: length,
          total: length,
        });
      },
    );

    test("a worker obeys the page's policy, with no headers from the server", async () => {
      const page = await open(site);
      assert.equal(await workerReach(site, page, 'harness.startWorker("probe.js")'), "blocked");
      assert.equal(await workerReach(site, page, 'new Worker("probe.js")'), "sent");
    });
  });
