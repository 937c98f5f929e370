import assert from "node:assert/strict";
import { once } from "node:events";
import { describe, test } from "node:test";
import { launchBrowser } from "../../scripts/browser.ts";
import { classFolders, folderOf, newFolder, zipOf } from "../support/archives.js";
import { hold, release, trickleUntil, watchWork } from "../support/holds.js";
import {
  all,
  assertAccessible,
  BROWSERS,
  click,
  fill,
  id,
  idle,
  text,
  useSite,
} from "../support/page.js";
import {
  answersFor,
  chooseClass,
  chooseFeatures,
  classCounts,
  downloaded,
  halfImport,
  importFile,
  inClass,
  openTeach,
  photoTotal,
  press,
  reload,
  storedRecords,
  warnsOnLeaving,
} from "../support/teach.js";

const PAIR = zipOf(classFolders(["a", "b"], 4));
const PAIR_COUNTS = [
  ["a", 4],
  ["b", 4],
];

const saveState = async (page) => (await all(page, "save-state"))[0];
const row = (name, testId) => `${id("project")}[data-name="${name}"] ${id(testId)}`;

async function withPair(site, prepare) {
  const page = await openTeach(site, prepare);
  await importFile(page, "pair.zip", PAIR);
  return page;
}

/** What a download holds, as another browser profile opens it. */
async function rescued(site, page) {
  const { name, bytes } = await downloaded(page, "save-project");
  const elsewhere = await openTeach(site);
  await importFile(elsewhere, name, bytes);
  return classCounts(elsewhere);
}

for (const browser of BROWSERS) {
  describe(`projects in ${browser}`, () => {
    const site = useSite(browser);

    test("come back after a reload with the same answers, computing nothing again", async () => {
      const page = await withPair(site);
      const before = await answersFor(page);
      assert.equal((await saveState(page)).state, "saved");
      await reload(page);
      assert.deepEqual(await classCounts(page), PAIR_COUNTS);
      assert.deepEqual(await page.evaluate("reads"), []);
      assert.deepEqual(await answersFor(page), before);
    });

    test("are stored whole where a transaction takes only so many Blobs", async () => {
      // As in Chromium, which fails once it has as many files open as the system allows.
      const limitBlobs = () => {
        const { put } = IDBObjectStore.prototype;
        IDBObjectStore.prototype.put = function (record) {
          const { transaction } = this;
          transaction.blobs = (transaction.blobs ?? 0) + Number(record.copy instanceof Blob);
          if (transaction.blobs > 256) throw new DOMException("IOError", "UnknownError");
          return put.call(this, record);
        };
      };
      const page = await openTeach(site, (opening) => opening.evaluateOnNewDocument(limitBlobs));
      await importFile(page, "many.zip", zipOf(classFolders(["a"], 270)));
      await click(page, inClass("a", "delete-class"));
      await click(page, id("undo"));
      await reload(page);
      assert.deepEqual(await classCounts(page), [["a", 270]]);
    });

    test("in two tabs never overwrite each other, and both can be kept", async () => {
      const first = await withPair(site);
      const second = await first.browserContext().newPage();
      await second.goto(first.url());
      await idle(second);
      await click(second, inClass("a", "delete-class"));
      await first.bringToFront();
      await first.waitForSelector(id("storage-problem"));
      assert.match(await text(first, "storage-problem"), /another tab/);
      await fill(first, "class-name", "mine");
      await idle(first);
      assert.equal((await saveState(first)).state, "failed");
      await click(first, "keep-copy");
      await reload(first);
      assert.deepEqual(await classCounts(first), [
        ["mine", 4],
        ["b", 4],
      ]);

      await second.bringToFront();
      await reload(second);
      assert.deepEqual(await classCounts(second), [["b", 4]]);
      await click(second, "projects");
      await click(second, row("pair 2", "delete-project"));
      await click(second, "confirm-delete");
      await first.bringToFront();
      await first.waitForSelector(id("storage-problem"));
      assert.deepEqual(await rescued(site, first), [
        ["mine", 4],
        ["b", 4],
      ]);
    });
  });
}

describe("projects", () => {
  const site = useSite("chromium");

  test("are several, named, and leave nothing behind when erased", async () => {
    const page = await withPair(site);
    const { counts } = await storedRecords(page);
    // Each photo has its features and its fingerprint.
    assert.deepEqual(counts, { projects: 1, photos: 8, copies: 8, features: 16, models: 0 });
    await click(page, "projects");
    await click(page, "new-project");
    await chooseFeatures(page, "pixels");
    await fill(page, "project-name", "Birds");
    await importFile(page, "other.zip", zipOf(classFolders(["x", "y"], 5)));
    await click(page, "projects");
    await assertAccessible(page);
    await click(page, row("pair", "open-project"));
    await reload(page);
    assert.deepEqual(await classCounts(page), PAIR_COUNTS);

    await click(page, inClass("a", "delete-class"));
    await click(page, "undo");
    await click(page, "projects");
    const erase = async (name) => {
      const steps = ["confirm-delete", "erase-project", "confirm-erase"].map(id);
      for (const selector of [row(name, "delete-project"), ...steps]) {
        await press(page, selector);
        await idle(page);
      }
    };
    await erase("Birds");
    assert.deepEqual((await storedRecords(page)).counts, counts);
    await erase("pair");
    assert.deepEqual(Object.values((await storedRecords(page)).counts), [0, 0, 0, 0, 0]);
  });

  test("that are large reopen with their model, but never with one that is out of date", async () => {
    const page = await openTeach(site);
    await importFile(page, "large.zip", zipOf(classFolders(["a", "b", "c"], 101)));
    const answers = await answersFor(page);
    await reload(page);
    assert.deepEqual(await answersFor(page), answers);
    assert.equal(await page.evaluate("trainings"), 0);

    // The edit is saved, and the tab is gone before a new model can be.
    await hold(page, "train");
    await press(page, inClass("a", "open-merge"));
    await chooseClass(page, id("merge-target"), "c");
    await press(page, id("merge"));
    await page.waitForSelector(`${id("save-state")}[data-state="saved"]`);
    await reload(page);
    assert.equal(await page.evaluate("trainings"), 1);
    assert.deepEqual(
      (await answersFor(page)).map(([label]) => label),
      ["c", "b"],
    );
  });

  test("are not overwritten by a tab that never heard of the change", async () => {
    const deaf = (page) =>
      page.evaluateOnNewDocument("BroadcastChannel.prototype.postMessage = () => {}");
    const first = await withPair(site, deaf);
    const second = await first.browserContext().newPage();
    await watchWork(second);
    await second.goto(first.url());
    await idle(second);
    await first.bringToFront();
    await click(first, inClass("a", "delete-class"));
    await second.bringToFront();
    await click(second, inClass("b", "delete-class"));
    assert.match(await text(second, "storage-problem"), /another tab/);
    await second.evaluate("reads.length = 0");
    await click(second, "take-stored");
    assert.deepEqual(await second.evaluate("reads"), []);
    assert.deepEqual(await classCounts(second), [["b", 4]]);
  });

  test("keep all that was shown as saved when the browser is killed during an import", async () => {
    const userDataDir = newFolder();
    const open = async (browser) => {
      const page = await browser.newPage();
      page.setDefaultTimeout(120_000);
      await watchWork(page);
      await page.goto(`${site.url}#teach`);
      await idle(page);
      return page;
    };
    const zip = zipOf(classFolders(["a", "b"], 25));
    const doomed = await launchBrowser("chromium", { userDataDir });
    let shown;
    try {
      const page = await open(doomed);
      await chooseFeatures(page, "pixels");
      await halfImport(page, "half.zip", zip);
      shown = Number((await saveState(page)).photos);
    } finally {
      // Puppeteer gives the browser a process group of its own.
      process.kill(-doomed.process().pid, "SIGKILL");
      await once(doomed.process(), "exit");
    }
    const restarted = await launchBrowser("chromium", { userDataDir });
    try {
      const page = await open(restarted);
      const kept = await photoTotal(page);
      assert.ok(kept >= shown && kept < 50, `${kept} kept of ${shown} shown`);
      assert.equal((await storedRecords(page)).counts.features, 2 * kept);
      await importFile(page, "half.zip", zip);
      assert.equal(await photoTotal(page), 50);
    } finally {
      await restarted.close();
    }
  });

  test("on a full disk say so, can be downloaded, and save once there is room", async () => {
    let setQuota;
    const page = await openTeach(site, async (opening) => {
      const session = await opening.createCDPSession();
      const origin = new URL(site.url).origin;
      setQuota = (quotaSize) =>
        session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize });
      await setQuota(100_000);
    });
    await importFile(page, "pair.zip", PAIR);
    assert.match(await text(page, "storage-problem"), /is full/);
    assert.equal((await saveState(page)).state, "failed");
    await assertAccessible(page);
    await setQuota(undefined);
    assert.deepEqual(await rescued(site, page), PAIR_COUNTS);
    await page.bringToFront();
    await click(page, "retry-save");
    assert.equal((await saveState(page)).state, "saved");
    await reload(page);
    assert.deepEqual(await classCounts(page), PAIR_COUNTS);
  });

  for (const granted of [true, false]) {
    test(`ask for persistent storage, which is ${granted ? "granted" : "refused"}`, async () => {
      const page = await withPair(site, (opening) =>
        opening.evaluateOnNewDocument(
          `navigator.storage.persist = async () => window.asked = ${granted}`,
        ),
      );
      assert.equal(await page.evaluate("window.asked"), granted);
      assert.equal(/may clear them/.test(await text(page, "save-state")), !granted);
    });
  }

  test("compute only the missing features after a stop, a deleted class or a switch", async () => {
    const page = await openTeach(site);
    await hold(page, "read");
    const importing = importFile(page, "three.zip", zipOf(classFolders(["a", "b", "c"], 6)));
    await trickleUntil(page, () => page.evaluate('reads.includes("pixels")'), 4);
    await press(page, id("cancel"));
    await page.waitForSelector(id("feature-problem"));
    await press(page, id("resume"));
    await press(page, inClass("b", "delete-class"));
    await page.select(id("features"), "fast");
    await page.select(id("features"), "pixels");
    await release(page);
    await importing;
    assert.deepEqual(
      (await answersFor(page, [0, 2])).map(([label]) => label),
      ["a", "c"],
    );
    // The first undo takes back the photos that were just sorted, and the second the deletion.
    await click(page, "undo");
    await page.evaluate("reads.length = 0");
    await click(page, "undo");
    assert.deepEqual(await page.evaluate("reads"), Array(6).fill("pixels"));
  });
});

const blockAll = { profile: { default_content_setting_values: { cookies: 2 } } };
const BLOCKING = {
  chromium: { userDataDir: folderOf([["Default/Preferences", JSON.stringify(blockAll)]]) },
  firefox: { extraPrefsFirefox: { "network.cookie.cookieBehavior": 2 } },
};

for (const [browser, launch] of Object.entries(BLOCKING)) {
  describe(`projects where ${browser} is set to block site data`, () => {
    const site = useSite(browser, { launch });

    test("say so, still work, and can be left and downloaded", async () => {
      const page = await withPair(site);
      assert.match(await text(page, "storage-problem"), /blocks storage/);
      assert.equal((await answersFor(page)).length, 2);
      await click(page, "projects");
      await click(page, "new-project");
      await click(page, "projects");
      await click(page, row("pair", "open-project"));
      assert.ok(await warnsOnLeaving(page));
      assert.deepEqual(await rescued(site, page), PAIR_COUNTS);
    });
  });
}
