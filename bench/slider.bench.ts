// How many complete retrainings reach the screen while the learning-rate slider is dragged.

import { serve } from "../library/node/serve.ts";
import { launchBrowser } from "../scripts/browser.ts";
import { report } from "./support/report.ts";

const SECONDS = 5;

/** Moves the slider at every frame, and counts the frames that show another run than the last. */
const DRAG = `new Promise((resolve) => {
  const slider = document.querySelector('[data-testid="rate-slider"]');
  slider.scrollIntoView({ block: "start" });
  let [frames, runs, shown, longest] = [0, 0, "", 0];
  new PerformanceObserver((list) => {
    longest = Math.max(longest, ...list.getEntries().map((task) => task.duration));
  }).observe({ type: "longtask" });
  const started = performance.now();
  requestAnimationFrame(function frame() {
    const { rate } = document.querySelector('[data-testid="rate-run"]').dataset;
    runs += Number(rate !== shown);
    shown = rate;
    if (performance.now() - started > ${SECONDS * 1000}) return resolve({ frames, runs, longest });
    slider.value = -4 + (frames++ % 300) / 100;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    requestAnimationFrame(frame);
  });
})`;

const { url, server } = await serve({ "/data/": "data", "/": "dist" }, 0);
for (const name of ["chromium", "firefox"] as const) {
  const browser = await launchBrowser(name);
  try {
    const page = await browser.newPage();
    await page.goto(url);
    await page.evaluate("scrollBy(0, 100)");
    for (const ready of [
      '[data-name="course"]',
      '[data-testid="rate-run"]',
      '[data-state="idle"]',
    ]) {
      await page.waitForSelector(ready);
    }
    const { frames, runs, longest } = (await page.evaluate(DRAG)) as Record<
      "frames" | "runs" | "longest",
      number
    >;
    const tasks = longest
      ? `the longest main-thread task took ${longest} ms`
      : "no main-thread task over 50 ms";
    report({
      name: `Retrainings on screen, in ${name}`,
      value: runs / SECONDS,
      unit: "/s",
      floor: 55,
      goal: 60,
      // Firefox does not report long tasks.
      detail: `of ${frames / SECONDS} frames a second${name === "chromium" ? `; ${tasks}` : ""}`,
    });
  } finally {
    await browser.close();
  }
}
server.closeAllConnections();
server.close();
