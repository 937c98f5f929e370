// Times what a user does, by the page's own clock, in any engine.
import type { Browser, Page } from "puppeteer-core";
import { id } from "../../tests/support/test-id.js";
import { IDLE } from "./photo-pages.ts";

/** No wait of the page's may take longer. */
export const PATIENCE_MS = 120_000;
const TICK_MS = 10;

export interface Timing {
  milliseconds: number;
  /** Chromium's longest task, of those that it reports. Elsewhere, a timer's longest gap. */
  stall?: number;
}

/** An expression for the element with this test id, if it also matches `more`. */
export const found = (name: string, more = ""): string =>
  `document.querySelector(${JSON.stringify(id(name) + more)})`;

/** It looks at one element, so it costs the same in a page of any size. */
export const IS_IDLE = `${found("status")}.dataset.state === "idle"`;

const stopwatch = (event: string, isDone: string) => `new Promise((resolve, reject) => {
  let [stall, start, tick, ticking, tasks] = [0];
  const note = (duration) => (stall = Math.max(stall, duration));
  const onTick = () => {
    note(performance.now() - tick);
    tick = performance.now();
  };
  // Before the event, in the same task, Chromium makes the list of files. No page can shorten that.
  const onTasks = (entries) =>
    entries.forEach(({ startTime, duration }) => start && note(duration - Math.max(0, start - startTime)));
  // An observer misses the task that starts it, and the event's own task must count.
  if (PerformanceObserver.supportedEntryTypes.includes("longtask")) {
    tasks = new PerformanceObserver((list) => onTasks(list.getEntries()));
    tasks.observe({ type: "longtask" });
  }
  setTimeout(() => reject(new Error(${JSON.stringify(`Never happened: ${isDone}`)})), ${PATIENCE_MS});
  addEventListener("${event}", () => {
    start = tick = performance.now();
    if (!tasks) ticking = setInterval(onTick, ${TICK_MS});
    const changes = new MutationObserver(() => {
      if (!(${isDone})) return;
      changes.disconnect();
      const milliseconds = performance.now() - start;
      // Painting the result may be the longest task of all.
      requestAnimationFrame(() => setTimeout(() => {
        if (tasks) onTasks(tasks.takeRecords());
        else onTick();
        tasks?.disconnect();
        clearInterval(ticking);
        resolve({ milliseconds, stall });
      }));
    });
    changes.observe(document.body, { attributes: true, childList: true, subtree: true });
  }, { capture: true, once: true });
})`;

/** From the `event` that `act` causes until a change of the page makes the expression `isDone` true. */
export async function timeFrom(
  page: Page,
  event: string,
  act: () => Promise<unknown>,
  isDone: string,
): Promise<Timing> {
  await page.evaluate(`void (window.timing = ${stopwatch(event, isDone)})`);
  await act();
  return (await page.evaluate("timing")) as Timing;
}

export function timeFiles(page: Page, input: string, paths: string[], isDone = IS_IDLE) {
  const give = async () => (await page.$(`input[data-testid="${input}"]`))?.uploadFile(...paths);
  return timeFrom(page, "change", give, isDone);
}

export const timeClick = (page: Page, element: string, isDone: string) =>
  timeFrom(page, "click", () => page.evaluate(`${element}.click()`), isDone);

/** A view with storage of its own, once its offline copy is made, for as long as `use` runs. */
export async function withView<T>(
  browser: Browser,
  address: string,
  use: (page: Page) => Promise<T>,
): Promise<T> {
  const context = await browser.createBrowserContext();
  try {
    const page = await context.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    await page.goto(address);
    await page.waitForFunction("navigator.serviceWorker.ready.then(() => true)");
    await page.waitForSelector(IDLE);
    return await use(page);
  } finally {
    await context.close();
  }
}
