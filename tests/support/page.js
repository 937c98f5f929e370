import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { after, afterEach, before, describe } from "node:test";
import { serve } from "../../library/node/serve.ts";
import { findWebKit, launchBrowser } from "../../scripts/browser.ts";
import { id } from "./test-id.js";
import { launchWebKit } from "./webkit.js";

export const BROWSERS = ["chromium", "firefox"];

export const ENGINES = [...BROWSERS, "webkit"];

export { id };

/** Test options that skip WebKit where it is not installed. In CI, that is a failure instead. */
export function needsBrowser(name) {
  if (name !== "webkit" || findWebKit()) return { skip: false };
  const advice = "needs WebKit: on Debian, `sudo apt-get install webkit2gtk-driver xvfb`";
  if (process.env.CI) throw new Error(`CI ${advice}`);
  return { skip: advice };
}

/**
 * The same tests in each engine: `define(site, engine)` declares them. `options` are those of
 * `useSite`, and `engines`. `WHISKER_ENGINES=webkit,firefox` runs only those.
 */
export function inEngines(title, define, { engines = ENGINES, ...options } = {}) {
  const wanted = process.env.WHISKER_ENGINES?.split(",") ?? engines;
  for (const engine of engines.filter((name) => wanted.includes(name)))
    describe(`${title}, in ${engine}`, needsBrowser(engine), () =>
      define(useSite(engine, options), engine),
    );
}

/**
 * Inside a `describe`: one browser and one server for its tests. `site.open(hash)` gives a page with
 * storage of its own. A test fails if its page throws. `mounts: { "/": "dist" }` serves no data.
 * Without `offline: true` no service worker starts, so that every request reaches the server.
 */
export function useSite(
  browserName,
  { mounts = { "/data/": "data", "/": "dist" }, launch, offline } = {},
) {
  const contexts = [];
  const errors = [];
  const site = {
    async open(hash = "", prepare) {
      const context = await site.browser.createBrowserContext();
      contexts.push(context);
      const page = await context.newPage();
      page.setDefaultTimeout(120_000);
      page.on("pageerror", (error) => errors.push(error.message));
      if (!offline) await page.evaluateOnNewDocument("delete Navigator.prototype.serviceWorker");
      await prepare?.(page);
      await page.goto(site.url + hash);
      await idle(page);
      return page;
    },
  };
  before(async () => {
    // `npm run build` may have left weights in dist/data.
    Object.assign(site, await serve({ "/data/": "missing", ...mounts }, 0));
    site.browser = await (browserName === "webkit"
      ? launchWebKit(site.server)
      : launchBrowser(browserName, launch));
  });
  afterEach(async () => {
    for (const context of contexts.splice(0)) await context.close();
    assert.deepEqual(errors.splice(0), []);
  });
  after(async () => {
    await site.browser?.close();
    site.server?.closeAllConnections();
    site.server?.close();
  });
  return site;
}

export const idle = (page) => page.waitForSelector(`${id("status")}[data-state="idle"]`);

export const text = (page, name) => page.$eval(id(name), (element) => element.textContent);

/** The `data-*` values and the text of every element with this test id. */
export const all = (page, name) =>
  page.$$eval(id(name), (found) =>
    found.map((each) => ({ ...each.dataset, text: each.textContent })),
  );

/** Clicks a test id or a selector as a user would, and waits for the work to end. */
export async function click(page, target) {
  await page.locator(/^[\w-]+$/.test(target) ? id(target) : target).click();
  await idle(page);
}

/** Gives files to a file input and waits for the work to end. */
export async function upload(page, name, paths) {
  await (await page.$(id(name))).uploadFile(...paths);
  await idle(page);
}

/** Sets an input as typing or dragging would. */
export const fill = (page, name, value) =>
  page.$eval(
    id(name),
    (input, typed) => {
      input.value = typed;
      input.dispatchEvent(new Event("input", { bubbles: true }));
      input.dispatchEvent(new Event("change", { bubbles: true }));
    },
    String(value),
  );

/** Fails on any serious or critical axe finding. */
export async function assertAccessible(page) {
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core"), "utf8"));
  const { violations } = await page.evaluate("axe.run()");
  const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    grave.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join(" | ")}`),
    [],
  );
}
