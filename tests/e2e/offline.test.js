import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { classFolders, zipOf } from "../support/archives.js";
import { needs } from "../support/data.js";
import { all, BROWSERS, id, idle, upload, useSite } from "../support/page.js";
import { intercept, weightsFile, workerReach } from "../support/photos.js";
import { classCounts, importFile } from "../support/teach.js";
import { PHOTO, reachIdeas } from "./learn-page.js";

const HOME = "class/whisker/";
const mounts = { [`/${HOME}data/`]: "data", [`/${HOME}`]: "dist" };

async function visit(site, hash) {
  const page = await site.open(HOME + hash);
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
  return page;
}

/** The server drops every connection, until the returned function is called. */
const cutOff = (site) => intercept(site.server, /./, (request) => request.socket.destroy());

async function reload(page) {
  await page.reload();
  await idle(page);
}

async function teach(page) {
  await importFile(page, "pets.zip", zipOf(classFolders(["red", "blue"], 2)));
}

for (const browser of BROWSERS)
  describe(`offline under a sub-path, in ${browser}`, () => {
    const site = useSite(browser, { mounts, offline: true });

    test(
      "after one visit it reloads, trains, answers and shows the figures",
      needs(weightsFile("fast")),
      async (t) => {
        const page = await visit(site, "#learn");
        const train = async () => {
          await page.locator(id("iterations")).fill("100");
          await page.locator(id("train")).click();
          await idle(page);
          return (await all(page, "train-accuracy"))[0].value;
        };
        const online = await train();
        t.after(cutOff(site));
        await reload(page);
        assert.equal(await train(), online);
        await upload(page, "photo-input", [PHOTO]);
        assert.deepEqual(
          (await all(page, "answer")).map(({ features }) => features),
          ["pixels", "fast"],
        );
        await reachIdeas(page);
        assert.equal((await all(page, "surface")).length, 2);
      },
    );

    test("an update asks first and keeps the project", async (t) => {
      const page = await visit(site, "#teach");
      await teach(page);
      const classes = await classCounts(page);
      const newer = `${readFileSync("dist/sw.js", "utf8")}\n// The next version.`;
      t.after(
        intercept(site.server, /sw\.js$/, (_, response) =>
          response.writeHead(200, { "content-type": "text/javascript" }).end(newer),
        ),
      );
      const waiting = () =>
        page.evaluate(async () => !!(await navigator.serviceWorker.ready).waiting);
      await page.evaluate(async () => {
        window.isOldPage = true;
        await (await navigator.serviceWorker.ready).update();
      });
      await page.waitForSelector(id("update"));
      assert.deepEqual([await page.evaluate("window.isOldPage"), await waiting()], [true, true]);

      await Promise.all([page.waitForNavigation(), page.locator(id("update-now")).click()]);
      await idle(page);
      assert.deepEqual(
        [await page.evaluate("window.isOldPage"), await waiting()],
        [undefined, false],
      );
      assert.deepEqual(await classCounts(page), classes);
    });

    test("a worker loaded through the service worker cannot reach another origin", async () => {
      const page = await visit(site, "#learn");
      assert.equal(await workerReach(site, page, 'new Worker("probe.js")'), "blocked");
    });
  });

describe("the installed app", () => {
  const site = useSite("chromium", { mounts, offline: true });

  test("sharp works offline once it has been used", needs(weightsFile("sharp")), async (t) => {
    const page = await visit(site, "#teach");
    await teach(page);
    await page.select(id("features"), "sharp");
    await idle(page);
    t.after(cutOff(site));
    await reload(page);
    await upload(page, "photo-input", [PHOTO]);
    assert.deepEqual(
      (await all(page, "answer")).map(({ features }) => features),
      ["sharp"],
    );
  });

  test("caching starts after the first screen is ready, and the browser would install it", async () => {
    const page = await site.browser.newPage();
    await page.evaluateOnNewDocument(
      (ready) => {
        const { register } = ServiceWorkerContainer.prototype;
        ServiceWorkerContainer.prototype.register = function (...given) {
          window.wasReady = !!document.querySelector(ready);
          return register.apply(this, given);
        };
      },
      `body:has([data-state="idle"]) ${id("train")}:enabled`,
    );
    await page.goto(site.url + HOME);
    await page.waitForFunction(() => navigator.serviceWorker.controller, { timeout: 120_000 });
    assert.equal(await page.evaluate("wasReady"), true);
    const session = await page.createCDPSession();
    assert.deepEqual((await session.send("Page.getInstallabilityErrors")).installabilityErrors, []);
    await page.close();
  });
});
