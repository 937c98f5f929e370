// What differs on an iPad, and in a browser that is too old.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { id, text, useSite } from "../support/page.js";

const WEBKIT = "AppleWebKit/605.1.15 (KHTML, like Gecko)";
const mac = (version) =>
  `Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) ${WEBKIT} Version/${version} Safari/605.1.15`;
const iPhone = (system, browser) =>
  `Mozilla/5.0 (iPhone; CPU iPhone OS ${system} like Mac OS X) ${WEBKIT} ${browser} Mobile/15E148 Safari/604.1`;

describe("other devices", () => {
  const site = useSite("chromium");

  /** Whether Teach can pick a folder, and whether it filters the archives that can be picked. */
  async function pickersOn(userAgent, maxTouchPoints) {
    const page = await site.open("#teach", (opening) =>
      opening.evaluateOnNewDocument(
        (device) => {
          for (const [name, value] of Object.entries(device))
            Object.defineProperty(navigator, name, { value });
        },
        { userAgent, maxTouchPoints },
      ),
    );
    return {
      folders: !!(await page.$("[webkitdirectory]")),
      filter: await page.$eval(id("import-input"), ({ accept }) => accept !== ""),
    };
  }

  test("iOS can pick any archive, and is offered folders only from 18.4", async () => {
    assert.deepEqual(await pickersOn(mac("16.4"), 0), { folders: true, filter: true });
    assert.deepEqual(await pickersOn(mac("18.3"), 5), { folders: false, filter: false });
    assert.deepEqual(await pickersOn(mac("18.4"), 5), { folders: true, filter: false });
    const chrome = iPhone("17_5", "CriOS/126.0.6478.54");
    assert.deepEqual(await pickersOn(chrome, 5), { folders: false, filter: false });
  });

  test("a browser that cannot run Whisker is told why", async () => {
    for (const [lack, message] of [
      ["WebAssembly.validate = () => false", /too old.*Safari 16\.4/],
      ["delete window.WebAssembly", /Lockdown Mode/],
    ]) {
      const page = await site.browser.newPage();
      await page.evaluateOnNewDocument(lack);
      await page.goto(site.url);
      assert.match(await text(page, "unsupported"), message);
      assert.equal(await page.$(id("status")), null);
      await page.close();
    }
  });

  test("the page links to the notices", async () => {
    const page = await site.open();
    const notices = await page.$eval(id("notices"), async ({ href }) => (await fetch(href)).text());
    assert.match(notices, /libheif/);
  });
});
