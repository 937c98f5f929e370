import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "vite";
import { WORKERS } from "./setup/browsers.ts";

/**
 * Builds a blank page, under the real page's Content-Security-Policy, on which the exports of
 * `modules` are `window.harness`. Tests and benchmarks call the page's parts through it.
 */
export async function buildHarness(name: string, modules: string[]): Promise<string> {
  const root = resolve("target/harness", name);
  mkdirSync(root, { recursive: true });
  const exports = modules.map((path) => `export * from ${JSON.stringify(resolve(path))};`);
  writeFileSync(`${root}/modules.ts`, exports.join("\n"));
  writeFileSync(
    `${root}/main.tsx`,
    `import * as harness from "./modules.ts"; Object.assign(window, { harness });`,
  );
  const blank = '<input type="file" multiple><p data-testid="status" data-state="idle"></p>';
  const page = readFileSync("www/index.html", "utf8").replace('<div id="app"></div>', blank);
  writeFileSync(`${root}/index.html`, page);
  await build({
    configFile: false,
    root,
    base: "./",
    publicDir: resolve("www/public"),
    logLevel: "error",
    build: { assetsInlineLimit: 0, modulePreload: false },
    worker: WORKERS,
  });
  return `${root}/dist`;
}
