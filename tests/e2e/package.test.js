import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import networks from "../../data/networks.json" with { type: "json" };
import { serve } from "../../library/node/serve.ts";
import { exportOnnx, initSync, lessonClassifier } from "../../pkg/whisker-vision.js";
import { folderOf, newFolder } from "../support/archives.js";
import { assertClose } from "../support/close.js";
import { needs } from "../support/data.js";
import { sourceFile } from "../support/networks.js";
import {
  commandIn,
  copyOf,
  NO_RUST,
  projectWith,
  run,
  startCommand,
  WARM_BUILD,
} from "../support/package.js";
import { idle, useSite } from "../support/page.js";
import { pattern, patternFolders } from "../support/patterns.js";
import { weightsFile } from "../support/photos.js";

initSync({ module: readFileSync("pkg/whisker-vision_bg.wasm") });
// On white, z = 3 − 1.
const brightness = lessonClassifier("pixels", new Float64Array(12288).fill(3 / 12288), -1);
const MODEL = exportOnnx(brightness, ["dark", "light"], []);
const LIGHT = 1 / (1 + Math.exp(-2));

const sources = [await sourceFile("fast"), await sourceFile("sharp")];
const tool = (path) => [process.execPath, resolve("node_modules", path)];
/** Folders that hold nothing keep the command from downloading. */
const OFFLINE = { ...NO_RUST, WHISKER_DATA: newFolder(), WHISKER_WEIGHTS: newFolder() };

function assertWorks({ firstCost, trainAccuracy, answer, photoAnswer, taught }) {
  assert.match(taught.join(), /^night,day,night,day(,day,day,day)?$/);
  assertClose([photoAnswer.probability], [LIGHT], 1e-4);
  assertClose([firstCost, answer.probability], [Math.LN2, LIGHT], 1e-4);
  assert.ok(trainAccuracy > 90);
  assert.deepEqual([answer.label, answer.unsure], ["light", false]);
}

/** Compiles the consumer against the installed types, strictly. */
async function addConsumer(project) {
  cpSync("tests/fixtures/consumer/main.ts", join(project, "main.ts"));
  writeFileSync(join(project, "model.onnx"), MODEL);
  const options = ["--strict", "--module", "nodenext", "--target", "esnext", "main.ts"];
  await run(project, [...tool("typescript/bin/tsc"), ...options]);
}

async function inNode(project) {
  const script = `import { readFileSync } from "node:fs"; import { main } from "./main.js";
    console.log(JSON.stringify(await main(readFileSync("model.onnx"))));`;
  const node = [process.execPath, "--input-type=module", "--eval", script];
  return JSON.parse(await run(project, node, NO_RUST));
}

describe("the package", () => {
  const site = useSite("chromium");

  async function visit(url, read) {
    const page = await site.browser.newPage();
    try {
      page.setDefaultTimeout(120_000);
      await page.goto(url);
      return await read(page);
    } finally {
      await page.close();
    }
  }

  const START = `<script type="module">import { main } from "./main.js";
    window.result = fetch("model.onnx").then(main);</script>`;

  async function inPage(t, folder) {
    const { url, server } = await serve({ "/": folder }, 0);
    t.after(() => server.close().closeAllConnections());
    return visit(url, (page) => page.evaluate("window.result"));
  }

  describe("from its tarball, with no Rust", () => {
    let project;
    before(async () => {
      const folder = newFolder();
      await run(".", ["npm", "pack", "--ignore-scripts", "--pack-destination", folder]);
      project = await projectWith(join(folder, readdirSync(folder)[0]), NO_RUST);
      await addConsumer(project);
    });

    test("holds no photos, only the small network, and installs nothing else", () => {
      const files = readdirSync(join(project, "node_modules"), { recursive: true });
      assert.deepEqual(
        files.filter((file) => /catvnoncat\.|\.h5$|\.onnx$|^(?!whisker|\.)/.test(file)),
        [`whisker-classifier/pkg/${networks.fast.served.file}`].filter(() =>
          existsSync(weightsFile("fast")),
        ),
      );
    });

    test("gets its data on the first run, and keeps it", needs(...sources), async (t) => {
      const course = process.env.WHISKER_DATA;
      const env = { ...OFFLINE, XDG_CACHE_HOME: newFolder() };
      const first = startCommand(t, project, ["--port", "0"], {
        ...env,
        ...(course && { WHISKER_DATA: resolve(course) }),
        WHISKER_WEIGHTS: dirname(sources[0]),
      });
      await visit(await first.waitFor(/http:\/\/localhost:\d+\//), idle);
      await first.waitFor(/sharp features are ready/);
      await first.stop();

      const url = await startCommand(t, project, ["--port", "0"], env).waitFor(/http:\S+/);
      for (const { served } of Object.values(networks)) {
        const response = await fetch(`${url}data/weights/${served.file}`);
        assert.equal((await response.arrayBuffer()).byteLength, served.bytes);
      }
      const { ok } = await fetch(`${url}data/catvnoncat.safetensors`, { method: "HEAD" });
      assert.equal(ok, Boolean(course));
    });

    test("serves its own `fast` with no connection", needs(weightsFile("fast")), async (t) => {
      const command = startCommand(t, project, ["--port", "0", "--data", newFolder()], OFFLINE);
      const { file, bytes } = networks.fast.served;
      const response = await fetch(`${await command.waitFor(/http:\S+/)}data/weights/${file}`);
      assert.equal((await response.arrayBuffer()).byteLength, bytes);
    });

    test("says what is wrong with a port or an option", async () => {
      const start = (...args) =>
        run(project, [commandIn(project), "--data", newFolder(), ...args], OFFLINE);
      await assert.rejects(start("--port", new URL(site.url).port), /it is in use/);
      await assert.rejects(start("--port", "eighty"), /from 0 to 65535, not "eighty"/);
      await assert.rejects(start("--colour"), /Unknown option '--colour'/);
    });

    test("trains and sorts, with nothing to download", needs(weightsFile("fast")), async () => {
      const cwd = folderOf([
        ...patternFolders(["a", "b"], 6, { under: "photos/" }),
        ["new.bmp", pattern(1, 99)],
      ]);
      const env = { ...OFFLINE, XDG_CACHE_HOME: newFolder() };
      const whisker = (...args) => run(cwd, [commandIn(project), ...args], env);
      await whisker("train", "photos", "--out", "model.onnx");
      assert.match(await whisker("sort", "new.bmp", "--model", "model.onnx"), /\nnew\.bmp,b,/);
    });

    test("is a typed library in Node", async () => assertWorks(await inNode(project)));

    test("is a library in a plain page", async (t) => {
      const imports = { "whisker-classifier": "./node_modules/whisker-classifier/pkg/index.js" };
      const importMap = `<script type="importmap">${JSON.stringify({ imports })}</script>`;
      writeFileSync(join(project, "index.html"), importMap + START);
      assertWorks(await inPage(t, project));
    });

    test("is a library in a Vite app, built or in development", async (t) => {
      writeFileSync(join(project, "index.html"), START);
      await run(project, [...tool("vite/bin/vite.js"), "build"]);
      writeFileSync(join(project, "dist/model.onnx"), MODEL);
      assertWorks(await inPage(t, join(project, "dist")));

      const { createServer } = await import("vite");
      const server = { host: "127.0.0.1", port: 0 };
      const vite = await createServer({
        root: project,
        configFile: false,
        logLevel: "error",
        server,
      });
      t.after(() => vite.close());
      const [url] = (await vite.listen()).resolvedUrls.local;
      assertWorks(await visit(url, (page) => page.evaluate("window.result")));
    });
  });

  test("builds itself from a git URL", needs(".git"), async (t) => {
    const listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard"];
    const repository = copyOf(await run(".", listing));
    const author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
    for (const step of [
      ["init"],
      ["add", "."],
      [...author, "commit", "--no-gpg-sign", "-m", "Copy"],
    ])
      await run(repository, ["git", ...step]);
    const project = await projectWith(`git+${pathToFileURL(repository)}`, WARM_BUILD);
    await addConsumer(project);
    assertWorks(await inNode(project));
    const command = startCommand(t, project, ["--port", "0", "--data", newFolder()], OFFLINE);
    await visit(await command.waitFor(/http:\S+/), idle);
    assert.ok(!existsSync(join(project, "node_modules/whisker-classifier/dist/data")));
  });

  test("is a Rust dependency, with only the files that the crate ships", async () => {
    const crate = copyOf(await run(".", ["cargo", "package", "--list", "--allow-dirty"]));
    const manifest = `
      package = { name = "consumer", edition = "2024" }
      dependencies = { whisker-classifier = { path = ${JSON.stringify(crate)} } }
      profile.dev = { opt-level = 1, debug = false }`;
    const project = folderOf([
      ["Cargo.toml", manifest],
      ["Cargo.lock", readFileSync("Cargo.lock")],
      ["src/main.rs", readFileSync("tests/fixtures/consumer/main.rs")],
      ["model.onnx", MODEL],
    ]);
    const printed = await run(project, ["cargo", "run", "--offline", "--quiet"], WARM_BUILD);
    assert.equal(printed, `light ${LIGHT.toFixed(4)}`);
  });
});
