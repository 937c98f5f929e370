import { id, idle } from "./page.js";

/** Scrolls a little, which loads the six figures, and waits until they all show. */
export async function reachIdeas(page) {
  await page.evaluate("scrollBy(0, 100)");
  await page.waitForSelector(id("stopped"));
  await idle(page);
}
