// What the photo suites share: the built site in a browser, and ways to time it.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Browser, ElementHandle, Page } from "puppeteer-core";
import { serve } from "../../library/node/serve.ts";
import { type BrowserName, launchBrowser } from "../../scripts/browser.ts";
import { launchWebKit } from "../../tests/support/webkit.js";
import { report } from "./report.ts";

export const IDLE = '[data-testid="status"][data-state="idle"]';

/** The page is told of a new frame as soon as it asks, so that the camera's rate is no limit. */
export const UNLIMITED_FRAMES = `HTMLVideoElement.prototype.requestVideoFrameCallback = queueMicrotask.bind()`;

export const photosUnder = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.jpe?g$/i.test(name))
    .map((name) => join(folder, name))
    .sort();

/** Serves `site` with the data beside it, for as long as `use` runs. */
export async function withSite(
  name: BrowserName | "webkit",
  site: string,
  use: (browser: Browser, url: string) => Promise<void>,
): Promise<void> {
  const { url, server } = await serve({ "/data/": "data", "/": site }, 0);
  const browser = name === "webkit" ? await launchWebKit(server) : await launchBrowser(name);
  try {
    await use(browser, url);
  } finally {
    await browser.close();
    server.closeAllConnections();
    server.close();
  }
}

/** The Learn view, once it and its offline copy have settled. */
export async function openLearn(browser: Browser, url: string): Promise<Page> {
  const page = await browser.newPage();
  await page.goto(url);
  await page.evaluate("navigator.serviceWorker.ready.then(() => {})");
  await page.waitForSelector(IDLE);
  return page;
}

/** Puts files from disk in a page, as `window.files`. */
export async function giveFiles(page: Page, paths: string[]): Promise<void> {
  const input = await page.evaluateHandle(() =>
    document.body.appendChild(
      Object.assign(document.createElement("input"), { type: "file", multiple: true }),
    ),
  );
  await (input as ElementHandle<HTMLInputElement>).uploadFile(...paths);
  await input.evaluate((given) => {
    Object.assign(window, { files: [...(given.files ?? [])] });
    given.remove();
  });
}

/** Milliseconds until an expression's promise settles, by the page's own clock. */
export async function time(page: Page, expression: string): Promise<number> {
  await page.bringToFront();
  return (await page.evaluate(`(async () => {
    // A tab that has just come forward is still painting itself.
    await new Promise((resolve) => setTimeout(resolve, 150));
    const start = performance.now();
    await ${expression};
    return performance.now() - start;
  })()`)) as number;
}

/** An expression that drops a list of files on the page and waits until every answer shows. */
export const drop = (files: string): string => `new Promise(async (resolve) => {
  const dataTransfer = new DataTransfer();
  for (const [index, file] of ${files}.entries()) {
    dataTransfer.items.add(file);
    // Filling the transfer is no work of the page's, and must not count as one of its long tasks.
    if (index % 500 === 499) await new Promise((next) => setTimeout(next));
  }
  const status = document.querySelector('[data-testid="status"]');
  const observer = new MutationObserver(() => {
    if (status.dataset.state !== "idle") return;
    observer.disconnect();
    resolve();
  });
  observer.observe(status, { attributes: true });
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
})`;

/** Chromium only. */
export async function watchLongTasks(page: Page): Promise<void> {
  await page.evaluate(`
    window.longTasks = [];
    new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((task) => task.duration)))
      .observe({ type: "longtask" });
  `);
}

export async function reportLongTasks(page: Page, during: string): Promise<void> {
  const durations = (await page.evaluate("longTasks.splice(0)")) as number[];
  report({
    name: `Main-thread tasks over 50 ms in ${during}`,
    value: durations.length,
    unit: "",
    floor: 0,
    lowerIsBetter: true,
    detail: durations.length ? `longest ${Math.max(...durations)} ms` : "",
  });
}
