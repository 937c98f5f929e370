import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { describe, test } from "node:test";
import { deferred } from "../../library/compat.ts";
import { Transfer } from "../../library/photos/body.ts";
import { useServer } from "../support/server.js";

const FILE = randomBytes(3000);
const bytesOf = async (transfer) => Buffer.from(await (await transfer.file).arrayBuffer());

/** Sends a third of the file, then nothing. */
const stall = (response) =>
  response.writeHead(200, { "content-length": FILE.length }).write(FILE.subarray(0, 1000));

/** Gives an `onProgress` that makes the wait for more bytes run out as soon as they stall. */
function hastenSilence(t) {
  const { setTimeout } = globalThis;
  let watchdog;
  t.mock.method(globalThis, "setTimeout", (action, delay, ...rest) => {
    if (delay >= 10_000) watchdog = action;
    return setTimeout(action, delay, ...rest);
  });
  return (loaded) => loaded === 1000 && setImmediate(watchdog);
}

describe("a download in the page", () => {
  test("goes on from where it stalled, or starts again where the host cannot", async (t) => {
    const onProgress = hastenSilence(t);
    for (const takesRanges of [true, false]) {
      const { url, requests } = await useServer(t, (_, response, attempt) => {
        if (attempt === 1) stall(response);
        else if (takesRanges) response.writeHead(206).end(FILE.subarray(1000));
        else response.end(FILE);
      });
      assert.deepEqual(await bytesOf(new Transfer(url, { onProgress })), FILE);
      assert.deepEqual(
        requests.map(({ headers }) => headers.range),
        [undefined, "bytes=1000-"],
      );
    }
  });

  test("fails when it keeps stalling at the same place", async (t) => {
    const { url } = await useServer(t, (_, response) => stall(response));
    await assert.rejects(new Transfer(url, { onProgress: hastenSilence(t) }).file, {
      kind: "broken",
      message: /Check the connection/,
    });
  });

  test("asks again at once for someone who tries again, unless bytes are arriving", async (t) => {
    const { url, requests } = await useServer(t, (_, response, attempt) =>
      attempt === 1 ? stall(response) : response.end(FILE),
    );
    // With no timers, only asking again can end the stall.
    t.mock.timers.enable({ apis: ["setTimeout"] });
    let now = 0;
    t.mock.method(performance, "now", () => now);
    const stalled = deferred();
    const transfer = new Transfer(url, { onProgress: stalled.resolve });
    transfer.hurry();
    await stalled.promise;
    assert.equal(requests.length, 1);
    now = 3000;
    transfer.hurry();
    assert.deepEqual(await bytesOf(transfer), FILE);
  });

  test("tells an outage from a file that the site lacks", async (t) => {
    const { url } = await useServer(t, ({ url }, response) =>
      response.writeHead(Number(url.slice(1)), { "content-type": "text/html" }).end("A page"),
    );
    await assert.rejects(new Transfer(`${url}/503`).file, { kind: "refused", message: /503/ });
    await assert.rejects(new Transfer(`${url}/404`).file, { kind: "absent" });
    await assert.rejects(new Transfer(`${url}/200`).file, { kind: "absent" });
  });
});
