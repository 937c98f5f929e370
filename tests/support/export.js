// Runs the snippets exactly as the page shows them, on the file that the page gave.

import { execFileSync } from "node:child_process";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serve } from "../../library/node/serve.ts";
import { ensurePython } from "../../scripts/setup/python.ts";
import { folderOf } from "./archives.js";
import { click, id, idle, text } from "./page.js";
import { downloaded, press } from "./teach.js";

/** Downloads the model and reads its snippets. `files` are `[name, bytes]` pairs. */
export async function takeExport(page, buttons = ["export-onnx"]) {
  const files = [];
  for (const button of buttons) {
    const { name, bytes } = await downloaded(page, button);
    files.push([name, bytes]);
    await idle(page);
  }
  await click(page, "export-guide");
  const snippets = {};
  const tabs = `${id("snippet-choice")} button`;
  for (const name of await page.$$eval(tabs, (all) => all.map((tab) => tab.value))) {
    await press(page, `${tabs}[value="${name}"]`);
    await page.waitForSelector(`${tabs}[value="${name}"][aria-pressed="true"]`);
    snippets[name] = await text(page, "snippet");
  }
  await press(page, 'dialog [aria-label="Close"]');
  return { files, snippets, folder: folderOf(files) };
}

/** Runs a snippet with some lines after it, and reads the last line printed as JSON. */
export async function runPython(folder, lines, args = []) {
  writeFileSync(join(folder, "snippet.py"), lines.join("\n"));
  const options = { cwd: folder, encoding: "utf8", env: { ...process.env, PYTHONUTF8: "1" } };
  const printed = execFileSync(await ensurePython(), ["snippet.py", ...args], options);
  return JSON.parse(printed.trim().split("\n").at(-1));
}

/** `{ label, probabilities, unsure }` for each photo, from ONNX Runtime in Python. */
export function pythonAnswers({ folder, snippets }, paths) {
  copyFileSync(paths[0], join(folder, "photo.jpg"));
  const answers = `[dict(label=l, probabilities=p.tolist(), unsure=u) for l, p, u in map(classify, sys.argv[1:])]`;
  return runPython(folder, [snippets.python, "import sys", `print(json.dumps(${answers}))`], paths);
}

const IMPORTS = {
  "onnxruntime-web": "/ort/ort.bundle.min.mjs",
  "whisker-classifier": "/pkg/index.js",
};

/** The same from the `web` or the `library` snippet, in a plain page. */
export async function browserAnswers(browser, { folder, snippets }, snippet, paths) {
  const importMap = `<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`;
  writeFileSync(join(folder, "index.html"), `${importMap}<input type="file" multiple>`);
  writeFileSync(join(folder, "snippet.js"), snippets[snippet]);
  const mounts = { "/ort/": "node_modules/onnxruntime-web/dist", "/pkg/": "pkg", "/": folder };
  const { url, server } = await serve(mounts, 0);
  const page = await browser.newPage();
  try {
    await page.goto(url);
    await (await page.$("input")).uploadFile(...paths);
    return await page.evaluate(`import("./snippet.js").then(async ({ classify }) => {
      const answers = [];
      for (const file of document.querySelector("input").files) answers.push(await classify(file));
      return answers;
    })`);
  } finally {
    await page.close();
    server.close().closeAllConnections();
  }
}
