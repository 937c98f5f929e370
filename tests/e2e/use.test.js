import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { serve } from "../../library/node/serve.ts";
import { train } from "../../pkg/node.js";
import { ensurePython } from "../../scripts/setup/python.ts";
import { bmpOf, fileOf, folderOf, newFolder, zipOf } from "../support/archives.js";
import { assertClose } from "../support/close.js";
import { needs, shared } from "../support/data.js";
import {
  all,
  assertAccessible,
  click,
  id,
  idle,
  inEngines,
  text,
  upload,
  useSite,
} from "../support/page.js";
import { pattern, patternFolders } from "../support/patterns.js";
import { weightsFile } from "../support/photos.js";
import { downloaded, dropOnPage, importFile, press, reload } from "../support/teach.js";
import { csvRows, sortLooks, taught } from "../support/teach-model.js";
import {
  addStandIns,
  closeDialog,
  inAction,
  labelled,
  liveAnswer,
  show,
  snippetOf,
} from "../support/use.js";

const NAMES = ['</script><img src="x">', "Ratón $& ??/", "고양이 \\ <!--"];
const TITLE = "<b>Shapes & $&";

async function trained(examples, features) {
  const { model } = await train(examples, { features });
  return model;
}
const examples = NAMES.flatMap((label, look) =>
  Array.from({ length: 8 }, (_, seed) => ({ label, photo: pattern(look, seed) })),
);
const model = await trained(examples, "pixels");
const MODEL = fileOf(`${TITLE}.onnx`, model.toOnnx());

const looks = NAMES.map((_, look) => pattern(look, 900));
const PHOTOS = looks.map((bytes, look) => fileOf(`${look}.bmp`, bytes));
const RIGHT = NAMES.map((name, look) => [`${look}.bmp`, name]);
/** The place of each look's class in the model. */
const PLACES = NAMES.map((name) => model.labels.indexOf(name));

const released = (name) => gunzipSync(readFileSync(`tests/fixtures/released-${name}.onnx.gz`));

async function goToUse(page) {
  await click(page, "open-use");
  await page.waitForSelector(id("player"));
  await idle(page);
}

async function openUse(site, path = MODEL) {
  const page = await site.open("#use", (opened) => opened.evaluateOnNewDocument(addStandIns));
  await upload(page, "model-input", [path]);
  return page;
}

async function showLooks(page, order) {
  for (const look of order) {
    await show(page, looks[look]);
    await liveAnswer(page, NAMES[look]);
  }
}

async function startCamera(page) {
  await show(page, looks[0]);
  await click(page, "live");
  await liveAnswer(page, NAMES[0]);
}

/** The same checks for the Use view and the one-file page. The second class has a text and a count. */
async function assertPlays(page) {
  await upload(page, "photo-input", [...PHOTOS, fileOf("notes.jpg", "Not a photo")]);
  assert.deepEqual(await labelled(page), RIGHT);
  for (const [look, answer] of (await all(page, "answer")).entries()) {
    assert.equal(answer.features, "pixels");
    const { probability } = await model.classifyPhoto(looks[look]);
    assertClose([answer.probability], [probability], 1e-5);
  }
  const sides = await page.$$eval(`${id("answer")} ${id("seen")}`, (seen) =>
    seen.map((each) => each.width),
  );
  assert.deepEqual(sides, [64, 64, 64]);
  assert.deepEqual(
    (await all(page, "problem")).map(({ file }) => file),
    ["notes.jpg"],
  );

  await startCamera(page);
  await showLooks(page, [1, 2, 1]);
  assert.equal(await text(page, "action-text"), "🐭 </script>");
  const counts = (await all(page, "count")).map(({ label, count }) => [label, count]);
  assert.deepEqual(counts, [[NAMES[1], "2"]]);
  assert.equal(await page.$eval("h1", (title) => title.textContent), TITLE);
  assert.equal(await page.$('img[src="x"]'), null);
}

/** Unpacks the p5.js sketch, and gives the address of its page on disk. */
async function sketchOf(page) {
  const [{ bytes }, folder] = [await downloaded(page, "export-sketch"), newFolder()];
  execFileSync("python3", ["-m", "zipfile", "-e", fileOf("sketch.zip", bytes), folder]);
  return folder;
}

inEngines("a model in use", (site) => {
  test("plays in Use, and from disk as one page and as a p5.js sketch", async () => {
    const page = await openUse(site);
    await page.$eval(inAction(PLACES[1], "action-input"), (input) => {
      input.value = "🐭 </script>";
      input.dispatchEvent(new Event("input"));
    });
    await press(page, inAction(PLACES[1], "action-count"));
    await reload(page);
    await assertPlays(page);
    await click(page, "stop-camera");
    const { name, bytes } = await downloaded(page, "export-page");
    assert.equal(name, "b-Shapes.html");
    const sketch = await sketchOf(page);

    await page.goto(pathToFileURL(fileOf(name, bytes)).href);
    await idle(page);
    assert.equal(await page.evaluate("document.title"), TITLE);
    assert.match(await text(page, "about"), /holds no training photo/);
    await page.evaluate(addStandIns);
    await assertPlays(page);

    // The sketch starts the camera by itself, so the stand-in goes in before p5.js.
    const p5 = join(sketch, "p5.min.js");
    writeFileSync(p5, `(${addStandIns})();\n${readFileSync(p5, "utf8")}`);
    await page.goto(pathToFileURL(join(sketch, "index.html")).href);
    for (const look of [0, 2]) {
      await show(page, looks[look]);
      await page.waitForFunction(`label === ${JSON.stringify(NAMES[look])}`, { timeout: 30_000 });
    }
  });
});

describe("the Use view", () => {
  const site = useSite("chromium");

  test("runs the open project's model, which answers as in Teach", async () => {
    const page = await taught(site, patternFolders(["rock", "paper"], 6));
    const inTeach = Object.values(await sortLooks(page, [0, 1]));
    await page.evaluate('location.hash = "#use"');
    await page.waitForSelector(id("player"));
    await press(page, inAction(0, "action-count"));
    await reload(page);
    assert.ok(await page.$eval(inAction(0, "action-count"), (box) => box.checked));
    const inUse = await sortLooks(page, [0, 1]);
    for (const { file, label, probability } of inTeach) {
      assert.equal(inUse[file].label, label);
      assertClose([inUse[file].probability], [Number(probability)], 1e-3);
    }
    const [header, first] = await csvRows(page);
    assert.deepEqual([header[1], first[1]], ["label", "rock"]);

    await upload(page, "model-input", [MODEL]);
    assert.deepEqual(
      (await labelled(page)).map(([, label]) => label),
      NAMES.slice(0, 2),
    );
    await click(page, "close-model");
    assert.deepEqual(
      (await labelled(page)).map(([, label]) => label),
      ["rock", "paper"],
    );
    await assertAccessible(page);
  });

  test("keeps each tab's file through a reload, until it is closed", async () => {
    const page = await taught(site, patternFolders(["rock", "paper"], 3));
    const nameAfterReload = async (tab) => {
      await tab.bringToFront();
      await reload(tab);
      return (await all(tab, "player"))[0].name;
    };
    await goToUse(page);
    await upload(page, "model-input", [MODEL]);
    const other = await page.browserContext().newPage();
    await other.goto(`${site.url}#use`);
    await other.waitForSelector(id("player"));
    await upload(other, "model-input", [fileOf("old.onnx", released("lesson"))]);
    assert.deepEqual([await nameAfterReload(page), await nameAfterReload(other)], [TITLE, "old"]);
    await click(other, "close-model");
    assert.equal(await nameAfterReload(other), "classes");

    await page.bringToFront();
    await page.evaluate('location.hash = "#teach"');
    await reload(page);
    await goToUse(page);
    assert.equal(await nameAfterReload(page), "classes");
  });

  test(
    "runs a model on both networks as Teach does: the project's, its file and its page",
    needs(weightsFile("fast"), weightsFile("sharp")),
    async () => {
      const page = await site.open("#teach");
      await importFile(page, "few.zip", zipOf(patternFolders(["rock", "paper"], 3)));
      await upload(page, "photo-input", PHOTOS);
      // With an answer to a question, `auto` keeps both.
      await click(page, "start-labelling");
      await click(page, "label-as");
      await click(page, "stop-labelling");
      assert.match((await all(page, "auto"))[0].kinds, /fast.sharp/);
      const inTeach = await sortLooks(page, [3, 4]);
      async function assertAnswersAlike() {
        const here = await sortLooks(page, [3, 4]);
        for (const file of ["new-3.bmp", "new-4.bmp"]) {
          assert.equal(here[file].label, inTeach[file].label);
          assertClose([here[file].probability], [Number(inTeach[file].probability)], 0.03);
        }
      }
      const onnx = await downloaded(page, "export-onnx");
      await goToUse(page);
      await assertAnswersAlike();
      await upload(page, "model-input", [fileOf("both.onnx", onnx.bytes)]);
      await reload(page);
      assert.equal((await all(page, "player"))[0].name, "both");
      await assertAnswersAlike();

      const { name, bytes } = await downloaded(page, "export-page");
      await page.setOfflineMode(true);
      await page.goto(pathToFileURL(fileOf(name, bytes)).href);
      await idle(page);
      await assertAnswersAlike();
      await page.evaluate(addStandIns);
      await show(page, bmpOf(4, Buffer.alloc(48, 128)));
      await click(page, "live");
      await liveAnswer(page, "Not sure");
    },
  );

  test("takes a model from any view, a released one too, and explains other files", async () => {
    const page = await site.open("#learn");
    await dropOnPage(page, "old.onnx", released("lesson"));
    assert.equal(await page.evaluate("location.hash"), "#use");
    // Its weights are 2/4096 for each red value, and the opposite for each blue one.
    const red = bmpOf(4, Buffer.alloc(48, Buffer.of(0, 0, 255)));
    await upload(page, "photo-input", [fileOf("red.bmp", red)]);
    const [answer] = await all(page, "answer");
    assert.equal(answer.label, "red");
    assertClose([answer.probability], [1 / (1 + Math.exp(-2))], 1e-4);
    assert.match((await downloaded(page, "export-page")).name, /html$/);

    await upload(page, "model-input", [fileOf("cut.onnx", released("lesson").subarray(0, 999))]);
    assert.match(await text(page, "problem"), /cut\.onnx.*did not open/);
    assert.equal((await all(page, "player"))[0].name, "old");

    await page.evaluate('location.hash = "#teach"');
    await page.waitForSelector(id("import-input"));
    await upload(page, "import-input", [fileOf("taught.onnx", released("taught"))]);
    assert.deepEqual(await labelled(page), [["red.bmp", "red"]]);
    // This file holds its training photos, which a page is promised not to.
    await click(page, "export-page");
    assert.match(await text(page, "export-problem"), /copies of its training photos/);
  });

  test("answers many photos, and draws the later ones' squares when they come in sight", async () => {
    const page = await openUse(site);
    const files = patternFolders(["a", "b", "c"], 50, { firstSeed: 900 });
    const folder = folderOf(files);
    await upload(
      page,
      "photo-input",
      files.map(([path]) => join(folder, path)),
    );
    const labels = (await labelled(page)).map(([, label]) => label);
    assert.deepEqual(
      labels,
      NAMES.flatMap((name) => Array(50).fill(name)),
    );
    const last = `${id("answer")}:last-child`;
    assert.equal(await page.$(`${last} ${id("seen")}`), null);
    await page.$eval(last, (tile) => tile.scrollIntoView());
    await page.waitForSelector(`${last} ${id("seen")}`);
  });

  test("shows the answers past the first 300 when asked, and a refusal at once", async () => {
    const page = await openUse(site);
    const files = [...patternFolders(["a"], 310, { firstSeed: 900 }), ["z.jpg", "no photo"]];
    const folder = folderOf(files);
    await upload(
      page,
      "photo-input",
      files.map(([path]) => join(folder, path)),
    );
    const shown = (name) =>
      page.$$eval(id(name), (tiles) => tiles.filter((tile) => tile.offsetParent).length);
    assert.deepEqual([await shown("answer"), await shown("problem")], [300, 1]);
    assert.equal((await labelled(page)).length, 310);
    await click(page, "show-more");
    assert.deepEqual([await shown("answer"), await shown("show-more")], [310, 0]);
  });

  test("says what it lacks: a model, or Web Serial", async () => {
    const page = await site.open("#use", (opened) =>
      opened.evaluateOnNewDocument("delete Navigator.prototype.serial"),
    );
    assert.equal((await all(page, "no-model"))[0].state, "none");
    await dropOnPage(page, "early.bmp", looks[0]);
    assert.match(await text(page, "problem"), /needs a model first/);
    await upload(page, "model-input", [MODEL]);
    assert.match(await text(page, "no-serial"), /lacks Web Serial/);

    await click(page, "full-screen");
    await page.waitForSelector(id("live-answer"));
    const fillsWindow = (stage) =>
      stage.offsetWidth === innerWidth && stage.offsetHeight === innerHeight;
    assert.ok(await page.$eval(id("stage"), fillsWindow));
    await assertAccessible(page);
    await page.keyboard.press("Escape");
    await page.waitForSelector(`${id("stage")}[data-full="false"]`);
  });

  test("speaks, and sends a device the lines that its examples act on", async () => {
    const page = await openUse(site);
    await press(page, inAction(PLACES[2], "action-speak"));
    await page.evaluate("spoken.length = 0");
    await click(page, "connect");
    await startCamera(page);
    await showLooks(page, [1, 2]);
    assert.deepEqual(await page.evaluate("spoken.filter(Boolean)"), [NAMES[2]]);
    await page.evaluate('port.device.enqueue(new TextEncoder().encode("ready\\r\\n"))');
    await click(page, "stop-camera");
    await page.waitForFunction('wire.endsWith("Not sure\\n")');
    const [input, baudRate] = await page.evaluate("[wire, port.baudRate]");
    const sent = [0, 1, 2, 2];
    assert.equal(input, `${sent.map((look) => `${NAMES[look]}\n`).join("")}Not sure\n`);

    const folder = newFolder();
    for (const [name, file] of Object.entries({ microbit: "main.py", arduino: "sketch.ino" })) {
      writeFileSync(join(folder, file), await snippetOf(page, "device-code", name));
      await closeDialog(page);
    }
    const env = { ...process.env, PYTHONPATH: "tests/support/devices" };
    const printed = (...command) =>
      execFileSync(...command, { input, env, encoding: "utf8" })
        .trim()
        .split("\n");
    const places = sent.map((look) => PLACES[look]);
    assert.deepEqual(printed("python3", ["-B", join(folder, "main.py")]), [
      ...[`${baudRate}`, "ready"],
      ...places.map((place) => ["HAPPY", "HEART", "YES"][place]),
      "?",
    ]);
    const board = join(folder, "board");
    const flags = ["-std=c++11", "-Wall", "-Werror", "-I", folder, "-o", board];
    execFileSync("g++", [...flags, "tests/support/devices/arduino.cpp"]);
    assert.deepEqual(printed(board, []), [
      ...[`${baudRate}`, "ready"],
      ...places.map((place) => ["lit 2 13", "lit 3", "lit 4"][place]),
      "lit",
    ]);

    await page.evaluate("port.readable = null; port.device.error(new Error())");
    await page.waitForSelector(`${id("connect")}[data-state="off"]`);
    assert.match(await text(page, "device-problem"), /disconnected/);
    await click(page, "connect");
    await press(page, id("connect"));
    await page.waitForFunction("port.baudRate === undefined");
  });

  test("gives a script tag, a moved sketch and a Python camera loop that run as they are", async () => {
    const page = await openUse(site);
    const camera = await snippetOf(page, "export-guide", "camera");
    await closeDialog(page);
    const html = await snippetOf(page, "export-guide", "script");
    const script = await downloaded(page, "export-script");
    const folder = folderOf([
      ["index.html", html],
      [script.name, script.bytes],
      ["b-Shapes.onnx", readFileSync(MODEL)],
      ["blank.html", `<script src="${script.name}"></script>`],
      ["camera.py", camera],
    ]);

    const { url, server } = await serve({ "/": folder }, 0);
    try {
      for (const look of [1, 2]) {
        await page.goto(url);
        await show(page, looks[look]);
        const name = JSON.stringify(NAMES[look]);
        await page.waitForFunction(`document.querySelector("h1").textContent === ${name}`);
        // The second time, the package's own copy of the script runs.
        writeFileSync(join(folder, script.name), readFileSync("pkg/whisker-classifier.js"));
      }
      // A camera's frame takes a short cut, which must end at the pixels that a canvas gives.
      await page.goto(`${url}blank.html`);
      const [quick, usual] = await page.evaluate(async () => {
        const model = await whisker.loadModel("b-Shapes.onnx");
        const video = Object.assign(document.createElement("video"), { muted: true });
        // Without the stand-in, the browser's own fake camera gives frames in YUV, as real ones do.
        delete navigator.mediaDevices;
        video.srcObject = await navigator.mediaDevices.getUserMedia({ video: true });
        await video.play();
        await new Promise((resolve) => video.requestVideoFrameCallback(resolve));
        video.pause();
        const canvas = new OffscreenCanvas(video.videoWidth, video.videoHeight);
        canvas.getContext("2d").drawImage(video, 0, 0);
        return Promise.all([video, canvas].map((picture) => model.classifyPhoto(picture)));
      });
      assertClose(quick.probabilities, usual.probabilities, 1e-6);
    } finally {
      server.close().closeAllConnections();
    }

    const sketch = await sketchOf(await openUse(site));
    const [, diff] = /```diff\n(.*?)```/s.exec(readFileSync("docs/use.md", "utf8"));
    writeFileSync(join(sketch, "sketch.js"), diff.replace(/^-.*\n/gm, "").replace(/^\+/gm, ""));
    await page.bringToFront();
    await page.goto(pathToFileURL(join(sketch, "index.html")).href);
    await show(page, looks[1]);
    await page.waitForFunction(`label === ${JSON.stringify(NAMES[1])}`);

    const interpreter = await ensurePython();
    const PYTHONPATH = join(process.cwd(), "tests/support/devices");
    const env = { ...process.env, PYTHONUTF8: "1", PYTHONPATH };
    const python = (...args) =>
      execFileSync(interpreter, ["-B", ...args], { cwd: folder, encoding: "utf8", env });
    const film = `import sys, cv2, numpy as np
frames = np.stack([cv2.imread(path) for path in sys.argv[1:]])
np.save("frames.npy", frames[..., ::-1])
video = cv2.VideoWriter("film.avi", cv2.VideoWriter_fourcc(*"MJPG"), 10, frames.shape[1:3])
for frame in frames: video.write(frame)
video.release()`;
    // One stray frame of the third class must go unsaid.
    python("-c", film, ...[0, 0, 0, 2, 0, 1, 1, 1].map((look) => PHOTOS[look]));
    for (const source of ["film.avi", "picamera"])
      assert.equal(python("camera.py", source), `${NAMES[0]}\n${NAMES[1]}\n`);
  });

  test(
    "keeps a page of 150 photos on fast within 7 MB, and it reads HEIC and AVIF",
    needs(weightsFile("fast"), shared("data/photos/flowers"), shared("data/formats")),
    async () => {
      const filesIn = (folder) =>
        readdirSync(folder)
          .sort()
          .map((name) => join(folder, name));
      const flowers = filesIn(shared("data/photos/flowers/train")).flatMap((label, place) =>
        filesIn(label)
          .slice(0, 30)
          .map((path) => ({ label: `${place}`, photo: readFileSync(path) })),
      );
      assert.equal(flowers.length, 150);
      const fast = await trained(flowers, "fast");
      const page = await openUse(site, fileOf("flowers.onnx", fast.toOnnx()));
      const { name, bytes } = await downloaded(page, "export-page");
      assert.ok(bytes.length <= 7e6, `${bytes.length} bytes`);

      await page.setOfflineMode(true);
      await page.goto(pathToFileURL(fileOf(name, bytes)).href);
      await idle(page);
      const paths = ["heic", "avif"].map((format) => filesIn(shared("data/formats", format))[0]);
      await upload(page, "photo-input", paths);
      const answers = await all(page, "answer");
      for (const [at, path] of paths.entries()) {
        const { probability } = await fast.classifyPhoto(readFileSync(path));
        assertClose([answers[at].probability], [probability], 0.1);
      }
      await page.evaluate(addStandIns);
      await show(page, bmpOf(4, Buffer.alloc(48, 128)));
      await click(page, "live");
      await liveAnswer(page, "Not sure");
    },
  );
});
