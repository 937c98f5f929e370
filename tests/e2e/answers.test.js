import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { needs, shared } from "../support/data.js";
import {
  all,
  assertAccessible,
  BROWSERS,
  click,
  fill,
  id,
  idle,
  text,
  upload,
  useSite,
} from "../support/page.js";
import { defineDrawFile, inPhotoWorkers, intercept, weightsFile } from "../support/photos.js";
import { csvFrom, PHOTO, pixelAnswers, trainAtOnce } from "./learn-page.js";

const FAST = needs(weightsFile("fast"));
const scratch = mkdtempSync(join(tmpdir(), "whisker-answers-"));
after(() => rmSync(scratch, { recursive: true }));

/** Sends `count` drawn files, and one that is no photo, as a drop or a paste. */
async function send(page, type, count) {
  await defineDrawFile(page);
  await page.evaluate(
    async (type, count) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(["Dear diary"], "<b>notes</b>.jpg"));
      for (let seed = 0; seed < count; seed++)
        transfer.items.add(await drawFile(`${type}-${seed}.png`, seed));
      const event = new Event(type, { bubbles: true, cancelable: true });
      document.body.dispatchEvent(
        Object.assign(event, { dataTransfer: transfer, clipboardData: transfer }),
      );
    },
    type,
    count,
  );
}

/** The size of every wasm memory in the page or worker of a DevTools session. */
async function wasmBytes(session) {
  const { result } = await session.send("Runtime.evaluate", {
    expression: "WebAssembly.Memory.prototype",
  });
  const { objects } = await session.send("Runtime.queryObjects", {
    prototypeObjectId: result.objectId,
  });
  const sum = await session.send("Runtime.callFunctionOn", {
    objectId: objects.objectId,
    functionDeclaration:
      "function () { return this.reduce((sum, { buffer }) => sum + buffer.byteLength, 0) }",
  });
  return sum.result.value;
}

const rememberTrack = (page) =>
  page.$eval("video", ({ srcObject }) => {
    [window.track] = srcObject.getTracks();
  });

for (const browser of BROWSERS)
  describe(`answers in ${browser}`, () => {
    const site = useSite(browser);

    test("both models answer before any training, from what is shown as seen", FAST, async () => {
      const page = await site.open("#learn");
      await upload(page, "photo-input", [PHOTO]);
      const answers = await all(page, "answer");
      assert.deepEqual(
        answers.map(({ file, features, model }) => [file, features, model]),
        [
          ["icon-192.png", "pixels", "built-in"],
          ["icon-192.png", "fast", "built-in"],
        ],
      );
      assert.deepEqual(
        await page.$$eval(id("seen"), (seen) => seen.map(({ width }) => width)),
        [64, 224],
      );
      const rgba = await page.$eval(id("seen"), (seen) =>
        seen.getContext("2d").getImageData(0, 0, 64, 64).data.join(),
      );
      const x = rgba.split(",").filter((_, at) => at % 4 < 3);
      const { w, b } = JSON.parse(readFileSync("data/models/cat-pixels.json", "utf8"));
      const expected =
        1 / (1 + Math.exp(-w.reduce((z, weight, at) => z + (weight * x[at]) / 255, b)));
      assert.ok(Math.abs(answers[0].probability - expected) < 1e-6);
      assert.equal(answers[0].label, expected > 0.5 ? "cat" : "non-cat");
    });

    test("drops and pastes are answered, newest first, and a bad file is named", async () => {
      const page = await site.open("#learn");
      for (const type of ["drop", "paste"]) {
        await send(page, type, 2);
        await idle(page);
      }
      const files = (await pixelAnswers(page)).map(({ file }) => file);
      assert.deepEqual(files, ["paste-0.png", "paste-1.png", "drop-0.png", "drop-1.png"]);
      const [problem] = await all(page, "problem");
      assert.equal(problem.file, "<b>notes</b>.jpg");
      assert.match(problem.text, /<b>notes<\/b>.*not a photo/);
    });

    test("the camera takes a photo, and goes off when closed", async () => {
      const page = await site.open("#learn");
      await click(page, "open-camera");
      await page.waitForSelector(`${id("camera")}[data-state="live"]`);
      await click(page, "take-photo");
      assert.equal((await pixelAnswers(page))[0].file, "Camera photo 1");

      await rememberTrack(page);
      await click(page, "close-camera");
      await page.waitForFunction(() => track.readyState === "ended");
    });
  });

describe("answers", () => {
  const site = useSite("chromium");

  test(
    "real cats are told from other things",
    needs(shared("data/photos/cat_or_not"), weightsFile("fast")),
    async () => {
      const truth = new Map();
      const paths = ["cat", "non-cat"].flatMap((label) => {
        const folder = shared("data/photos/cat_or_not/test", label);
        return readdirSync(folder).map((name) => truth.set(name, label) && join(folder, name));
      });
      const page = await site.open("#learn");
      await upload(page, "photo-input", paths);
      const right = (await all(page, "answer")).filter(
        ({ features, file, label }) => features === "fast" && label === truth.get(file),
      );
      assert.ok(right.length / paths.length >= 0.96, `${right.length} of ${paths.length}`);
    },
  );

  test("answers on show follow the model that was just trained", async () => {
    const page = await site.open("#learn");
    await upload(page, "photo-input", [PHOTO]);
    const [before] = await pixelAnswers(page);
    await page.locator(id("iterations")).fill("100");
    await click(page, "train");
    const [trained] = await pixelAnswers(page);
    assert.equal(trained.model, "trained");
    assert.match(trained.text, /Your model, step 100/);
    assert.notEqual(trained.probability, before.probability);
    await assertAccessible(page);
    await page.locator(`${id("model-choice")} [aria-pressed="false"]`).click();
    assert.deepEqual(await pixelAnswers(page), [before]);
  });

  test("without weights the pixel model answers, and the page says what is missing", async () => {
    const restore = intercept(site.server, /weights/, (_, response) =>
      response.writeHead(404).end(),
    );
    const page = await site.open("#learn");
    await upload(page, "photo-input", [PHOTO]).finally(restore);
    assert.deepEqual(
      (await all(page, "answer")).map(({ features }) => features),
      ["pixels"],
    );
    assert.match(await text(page, "answers-warning"), /fast network’s weights.*npm start/);
  });

  test("the pixel model does not wait for the other's weights", FAST, async (t) => {
    let finish;
    t.after(
      intercept(site.server, /weights/, (_, response) => {
        finish = () => response.end(readFileSync(weightsFile("fast")));
      }),
    );
    const page = await site.open("#learn");
    await (await page.$(id("photo-input"))).uploadFile(PHOTO);
    await page.waitForSelector(id("answer"));
    finish();
    await idle(page);
    const answers = await all(page, "answer");
    assert.deepEqual(
      answers.map(({ features }) => features),
      ["pixels", "fast"],
    );
  });

  test("a dropped folder is read past 100 entries, without its litter, and the CSV has every photo, from the model in use", async () => {
    const folder = join(scratch, "pets");
    mkdirSync(join(folder, "inner"), { recursive: true });
    for (let index = 0; index < 260; index++)
      writeFileSync(join(folder, "inner", `${1000 + index}.png`), readFileSync(PHOTO));
    writeFileSync(join(folder, ".DS_Store"), "litter");
    const page = await site.open("#learn");
    const session = await page.createCDPSession();
    const data = { items: [], files: [folder], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"])
      await session.send("Input.dispatchDragEvent", { type, x: 20, y: 20, data });
    await page.waitForSelector(id("answer"));
    await idle(page);
    const shown = await pixelAnswers(page);
    assert.deepEqual([shown.length, shown[0].file], [250, "pets/inner/1000.png"]);
    assert.deepEqual(await all(page, "problem"), []);

    const rows = async () =>
      (await csvFrom(page, "answers-csv")).filter(([, features]) => features === "pixels");
    const expected = ({ model, label, probability }) =>
      Array.from({ length: 260 }, (_, index) => [
        `pets/inner/${1000 + index}.png`,
        "pixels",
        model,
        label,
        probability,
        "",
      ]);
    assert.deepEqual(await rows(), expected(shown[0]));

    await fill(page, "iterations", 100);
    await trainAtOnce(page);
    const [trained] = await pixelAnswers(page);
    assert.equal(trained.model, "trained");
    assert.deepEqual(await rows(), expected(trained));

    await send(page, "drop", 2);
    await idle(page);
    assert.deepEqual((await rows()).slice(2), expected(trained));
    assert.match(
      await text(page, "answers-summary"),
      /^263 files: 262 answered, 1 could not be read/,
    );
  });

  test("a large drop asks the disk only about what may be a folder", async () => {
    const page = await site.open("#learn");
    await page.evaluate(() => {
      window.asked = [];
      DataTransferItem.prototype.webkitGetAsEntry = function () {
        asked.push(this.getAsFile().name);
        return null;
      };
      const dataTransfer = new DataTransfer();
      const photoSized = [new Uint8Array(300_001)];
      for (let index = 0; index < 60; index++) {
        dataTransfer.items.add(new File(photoSized, `${index}.jpg`, { type: "image/jpeg" }));
        dataTransfer.items.add(new File(photoSized, `${index}.HEIC`));
      }
      dataTransfer.items.add(new File([], "folder.jpg"));
      dataTransfer.items.add(new File([], "May 2024.old"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    });
    await idle(page);
    assert.deepEqual(await page.evaluate("asked"), ["folder.jpg", "May 2024.old"]);
    assert.equal((await all(page, "problem")).length, 122);
  });

  test("memory is flat once the list is full", FAST, async () => {
    const page = await site.open("#learn");
    const session = await page.createCDPSession();
    const afterDrop = async (count) => {
      await send(page, "drop", count);
      await idle(page);
      const sessions = [session, ...page.workers().map(({ client }) => client)];
      let buffers = 0;
      for (const each of sessions) {
        await each.send("HeapProfiler.collectGarbage");
        buffers += (await each.send("Runtime.getHeapUsage")).backingStorageSize;
      }
      const wasm = await Promise.all(sessions.map(wasmBytes));
      const elements = await page.$$eval("*", ({ length }) => length);
      return { elements, buffers, wasm: wasm.reduce((sum, bytes) => sum + bytes) };
    };
    const [full, later] = [await afterDrop(250), await afterDrop(300)];
    assert.equal(later.elements, full.elements);
    // One photo's pictures and features take 220 kB, and its decoded pixels 19 kB.
    for (const kind of ["buffers", "wasm"])
      assert.ok(
        full[kind] > 1e7 && later[kind] - full[kind] < 2e6,
        `${kind}: ${full[kind]}, then ${later[kind]}`,
      );
  });

  test("a scrambled canvas does not change a file's answer", async (t) => {
    const answers = async () => {
      const page = await site.open("#learn");
      await upload(page, "photo-input", [PHOTO]);
      return pixelAnswers(page);
    };
    const usual = await answers();
    assert.equal(usual.length, 1);
    inPhotoWorkers(t, site.server, "dist", () => {
      OffscreenCanvasRenderingContext2D.prototype.getImageData = (_left, _top, width, height) =>
        new ImageData(new Uint8ClampedArray(width * height * 4).fill(255), width);
    });
    assert.deepEqual(await answers(), usual);
  });

  test("a batch can be cancelled", async () => {
    const page = await site.open("#learn");
    await page.evaluate(
      (selector) => {
        const cancel = () => document.querySelector(selector)?.click();
        new MutationObserver(cancel).observe(document.body, { childList: true, subtree: true });
      },
      `body:has(${id("answer")}) ${id("cancel")}`,
    );
    await send(page, "drop", 240);
    await idle(page);
    const { length } = await pixelAnswers(page);
    assert.ok(length > 0 && length < 240, `${length} answers`);
    assert.match(await text(page, "answers-summary"), RegExp(`: ${length} answered.* cancelled`));
    const files = (await csvFrom(page, "answers-csv")).slice(1).map(([file]) => file);
    assert.equal(new Set(files).size, 241);
  });

  test("an unplugged camera is explained, and can be started again", async () => {
    const page = await site.open("#learn");
    const live = () => page.waitForSelector(`${id("camera")}[data-state="live"]`);
    await click(page, "open-camera");
    await live();
    await rememberTrack(page);
    await page.evaluate(() => track.dispatchEvent(new Event("ended")));
    await page.waitForSelector(id("camera-problem"));
    assert.match(await text(page, "camera-problem"), /disconnected/);
    await page.locator(`${id("camera-problem")} button`).click();
    await live();
  });

  test("a denied or absent camera is explained", async () => {
    const page = await site.open("#learn");
    for (const [name, expected] of [
      ["NotAllowedError", /blocked/],
      ["NotFoundError", /No camera/],
    ]) {
      await page.evaluate((name) => {
        navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException("", name));
      }, name);
      await click(page, "open-camera");
      await page.waitForSelector(id("camera-problem"));
      assert.match(await text(page, "camera-problem"), expected);
      await click(page, "close-camera");
    }
  });

  test("using the page asks nothing of another origin, and its policy forbids that", async () => {
    const requests = [];
    const page = await site.open("#learn", (page) =>
      page.on("request", (request) => requests.push(request.url())),
    );
    await upload(page, "photo-input", [PHOTO]);
    await click(page, "train");
    await page.goto(`${site.url}#teach`);
    await page.waitForSelector(id("import-input"));
    await idle(page);
    assert.ok(requests.some((url) => url.includes("vision")));
    assert.deepEqual(
      requests.filter((url) => new URL(url).origin !== new URL(site.url).origin),
      [],
    );

    // The same test server under its other name is another origin.
    const blocked = await page.evaluate(
      (url) =>
        new Promise((resolve) => {
          addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
          fetch(url, { mode: "no-cors" }).then(
            () => resolve("nothing"),
            () => {},
          );
        }),
      site.url.replace("localhost", "127.0.0.1"),
    );
    assert.equal(blocked, "connect-src");
  });
});
