import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { classFolders, zipOf } from "../support/archives.js";
import { needs } from "../support/data.js";
import { all, BROWSERS, id, idle, inEngines, text, upload, useSite } from "../support/page.js";
import { intercept, weightsFile, workerReach } from "../support/photos.js";
import { classCounts, importFile } from "../support/teach.js";
import { PHOTO, reachIdeas } from "./learn-page.js";

const HOME = "class/whisker/";
const mounts = { [`/${HOME}data/`]: "data", [`/${HOME}`]: "dist" };

async function visit(site, hash) {
  const page = await site.open(HOME + hash);
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
  await page.waitForSelector(
    `${id("offline")}:is([data-state="ready"], [data-state="incomplete"])`,
  );
  return page;
}

const untilOffline = (page, state) =>
  page.waitForSelector(`${id("offline")}[data-state="${state}"]`);

const answerWith = (type, body) => (_, response) =>
  response.writeHead(200, { "content-type": type }).end(body);

const unavailable = (_, response) => response.writeHead(503).end();

/** Has the page find the next version, whose service worker `change` makes from today's. */
async function publish(t, site, page, change) {
  const newer = change(readFileSync("dist/sw.js", "utf8"));
  t.after(intercept(site.server, /sw\.js$/, answerWith("text/javascript", newer)));
  await page.evaluate(async () => {
    window.isOldPage = true;
    await (await navigator.serviceWorker.ready).update();
  });
  await page.waitForSelector(id("update"));
}

const acceptUpdate = (page) =>
  Promise.all([page.waitForNavigation(), page.locator(id("update-now")).click()]);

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
      const waiting = () =>
        page.evaluate(async () => !!(await navigator.serviceWorker.ready).waiting);
      await publish(t, site, page, (worker) => `${worker}\n// The next version.`);
      assert.deepEqual([await page.evaluate("window.isOldPage"), await waiting()], [true, true]);

      await acceptUpdate(page);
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

inEngines(
  "another app at Whisker's address",
  (site) => {
    test("shows at once, and Whisker comes back with what it stored", async (t) => {
      const page = await visit(site, "#teach");
      await page.evaluate("localStorage.kept = 'yes'");
      const outage = intercept(site.server, /whisker/, unavailable);
      await reload(page).finally(outage);

      const restore = intercept(
        site.server,
        /whisker/,
        answerWith("text/html", "<title>Other</title>"),
      );
      t.after(restore);
      await page.reload();
      const seen =
        "navigator.serviceWorker.getRegistrations().then((all) => [document.title, all.length])";
      assert.deepEqual(await page.evaluate(seen), ["Other", 0]);
      restore();
      await reload(page);
      assert.deepEqual(await page.evaluate("[document.title, localStorage.kept]"), [
        "Whisker",
        "yes",
      ]);
    });
  },
  { mounts, offline: true },
);

describe("the installed app", () => {
  const site = useSite("chromium", { mounts, offline: true });

  test(
    "says what a visit could not store, and stores it on the next",
    needs(weightsFile("fast")),
    async (t) => {
      const restore = intercept(site.server, /\/data\//, unavailable);
      const page = await visit(site, "#teach").finally(restore);
      assert.match(
        await text(page, "offline"),
        /Not ready.*the fast network and the course’s photos/,
      );
      await reload(page);
      await untilOffline(page, "ready");
      t.after(cutOff(site));
      await page.goto(`${site.url}${HOME}?from=a-link#learn`);
      await idle(page);
      await upload(page, "photo-input", [PHOTO]);
      assert.equal((await all(page, "answer")).length, 2);
      assert.deepEqual(await all(page, "problem"), []);
      await untilOffline(page, "ready");
    },
  );

  test("weights that never arrive do not hold back the service worker", async (t) => {
    t.after(intercept(site.server, /weights/, (_, response) => response.write("the start")));
    const page = await site.open(`${HOME}#teach`);
    await page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
    await untilOffline(page, "preparing");
  });

  test("a tab that put off an update keeps its files, until it has gone", async (t) => {
    const page = await visit(site, "#teach");
    const later = await page.browserContext().newPage();
    await later.goto(`${site.url}${HOME}#learn`);
    await untilOffline(later, "ready");
    await page.bringToFront();
    // The next version has another file in place of the photo reader, which leaves the site.
    t.after(intercept(site.server, /next\.txt/, answerWith("text/plain", "next")));
    await publish(t, site, page, (worker) =>
      worker.replaceAll(/assets\/[^"`]*vision[^"`]*\.wasm/g, "next.txt"),
    );
    await acceptUpdate(page);
    await untilOffline(page, "ready");
    t.after(intercept(site.server, /assets/, (_, response) => response.writeHead(404).end()));

    await later.bringToFront();
    await later.locator(id("update-later")).click();
    await upload(later, "photo-input", [PHOTO]);
    assert.equal((await all(later, "answer"))[0].features, "pixels");

    await later.close();
    await reload(page);
    await page.waitForFunction(
      async () => {
        const name = (await caches.keys()).find((each) => each.includes("precache"));
        const files = await (await caches.open(name)).keys();
        return !files.some(({ url }) => /vision.*\.wasm/.test(url));
      },
      { polling: 100 },
    );
  });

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
