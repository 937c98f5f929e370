import { resolve } from "node:path";
import type { Browser, Page } from "puppeteer-core";
import { serve } from "../../library/node/serve.ts";
import { SetupError } from "../../scripts/setup/shell.ts";

/** Goes beside every ratio against Teachable Machine. */
export const PEER_NOTE = "its wasm back end; the real site uses WebGL where there is a GPU";

/** A front page that loads TensorFlow.js and its wasm back end. */
export const TENSORFLOW_MOUNTS = {
  "/tfjs/": "bench/node_modules/@tensorflow/tfjs/dist",
  "/backend/": "bench/node_modules/@tensorflow/tfjs-backend-wasm/dist",
  "/": "bench/support/teachable-machine",
};

export function testData(...parts: string[]): string {
  const folder = process.env.WHISKER_TEST_DATA;
  if (!folder) throw new SetupError("Set WHISKER_TEST_DATA to the folder of benchmark data.");
  return resolve(folder, ...parts);
}

/** A page with `window.recipe` (teachable-machine/recipe.js) loaded, and one file input. */
export async function openTeachableMachine(browser: Browser): Promise<Page> {
  const mounts = { "/model/": testData("peers/teachable-machine"), ...TENSORFLOW_MOUNTS };
  const { url, server } = await serve(mounts, 0);
  try {
    const page = await browser.newPage();
    await page.goto(url);
    await page.evaluate("recipe.load()");
    return page;
  } finally {
    server.closeAllConnections();
    server.close();
  }
}
