// Work never ends in silence.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { classFolders, zipOf } from "../support/archives.js";
import { release } from "../support/holds.js";
import { all, fill, id, idle, inEngines, text, useSite } from "../support/page.js";
import { patternFolders } from "../support/patterns.js";
import {
  answersFor,
  chooseFeatures,
  classCounts,
  halfImport,
  importFile,
  inClass,
  isInSight,
  openTeach,
  photoTotal,
  press,
  reload,
  storedRecords,
} from "../support/teach.js";
import { stage, taught } from "../support/teach-model.js";

const PAIR = classFolders(["a", "b"], 2);
const MORE = zipOf(classFolders(["a", "b"], 12, { firstSeed: 2 }));

const saveState = async (page) => (await all(page, "save-state"))[0].state;
const listed = async (page, testId) => (await all(page, testId)).map(({ name }) => name);

/** Presses each test id in turn, and waits for the work to end. */
async function pressAll(page, ...testIds) {
  await page.bringToFront();
  for (const testId of testIds) {
    await page.waitForSelector(id(testId));
    await press(page, id(testId));
  }
  await idle(page);
}

async function secondTab(first) {
  const page = await first.browserContext().newPage();
  await page.goto(first.url());
  await page.waitForSelector(id("projects"));
  await idle(page);
  return page;
}

describe("Teach", () => {
  const site = useSite("chromium");

  test("goes on importing into the copy that is kept after a conflict", async () => {
    const page = await taught(site, PAIR);
    await halfImport(page, "more.zip", MORE);
    await fill(await secondTab(page), "project-name", "Theirs");
    await page.bringToFront();
    await page.waitForSelector(id("keep-copy"));
    await press(page, id("keep-copy"));
    await release(page);
    assert.match(await text(page, "import-report"), /Added 24 photos/);
    await reload(page);
    assert.equal(await photoTotal(page), 28);
    assert.equal((await storedRecords(page)).counts.projects, 2);
  });

  test("in a tab that is out of date, shows unsaved work, and deletes and restores", async () => {
    const page = await taught(site, classFolders([..."abcdefgh"], 1));
    const other = await secondTab(page);
    await pressAll(other, "projects", "delete-project", "confirm-delete");
    await page.bringToFront();
    await page.waitForSelector(id("restore-open"));
    assert.deepEqual(await all(page, "take-stored"), []);
    await pressAll(page, "delete-class", "restore-open");
    assert.equal(await saveState(page), "saved");

    await pressAll(other, "open-project", "delete-class");
    await pressAll(page, "add-class");
    await page.evaluate("scrollTo(0, document.body.scrollHeight)");
    assert.deepEqual(
      [await saveState(page), await isInSight(page, "save-state")],
      ["failed", true],
    );
    await pressAll(page, "projects", "new-project");
    assert.equal(await saveState(page), "failed");
    await pressAll(page, "open-stranded", "projects", "delete-project", "confirm-delete");
    assert.deepEqual(await listed(page, "project"), ["My project"]);
    assert.deepEqual(await listed(page, "trashed-project"), ["classes"]);
    assert.equal(await saveState(page), "saved");
  });

  test("opens the project that was last open, and erases one deleted 30 days ago", async () => {
    const page = await taught(site, PAIR);
    for (const name of ["Newer", "Deleted"]) {
      await pressAll(page, "projects", "new-project");
      await fill(page, "project-name", name);
      await idle(page);
    }
    await pressAll(page, "projects", "delete-project", "confirm-delete");
    await press(page, `${id("project")}[data-name="classes"] ${id("open-project")}`);
    await idle(page);
    assert.equal(await photoTotal(await secondTab(page)), 4);
    await page.bringToFront();
    for (const [days, projects] of [
      [29, 3],
      [31, 2],
    ]) {
      await page.evaluateOnNewDocument(`Date.now = () => new Date().getTime() + ${days} * 864e5`);
      await reload(page);
      assert.equal((await storedRecords(page)).counts.projects, projects);
    }
  });

  test("says that an import was cut short, by another project or by leaving", async () => {
    const page = await taught(site, PAIR);
    await halfImport(page, "more.zip", MORE);
    await reload(page);
    assert.match(await text(page, "cut-short"), /during an import into “classes”/);
    await halfImport(page, "other.zip", zipOf(classFolders(["c"], 24, { firstSeed: 50 })));
    await press(page, id("projects"));
    await press(page, id("new-project"));
    await release(page);
    assert.ok(await isInSight(page, "import-stopped"));
  });

  test("imports and trains while storage does not answer, and says so", async () => {
    const page = await openTeach(site, (opening) =>
      opening.evaluateOnNewDocument(() => {
        const { setTimeout } = window;
        window.setTimeout = (run, ms) => setTimeout(run, window.jammed && ms === 20_000 ? 0 : ms);
      }),
    );
    // A transaction that always has another request holds up all others.
    await page.evaluate(() => {
      window.jammed = true;
      indexedDB.open("whisker-projects").onsuccess = ({ target: { result } }) => {
        const names = [...result.objectStoreNames];
        const store = result.transaction(names, "readwrite").objectStore("projects");
        const spin = () => window.jammed && store.count().addEventListener("success", spin);
        spin();
      };
    });
    await importFile(page, "pair.zip", zipOf(PAIR));
    assert.equal(await stage(page), "ready");
    assert.match(await text(page, "storage-problem"), /not answering/);
    await page.evaluate("jammed = false");
    await page.waitForSelector(`${id("save-state")}[data-state="saved"][data-photos="4"]`);
  });

  test("keeps the live percentages on screen beside a long class name", async () => {
    const page = await taught(site, patternFolders(["W".repeat(150), "b"], 2));
    await page.setViewport({ width: 360, height: 740 });
    await press(page, id("live"));
    await page.waitForSelector(`${id("live-answer")} dd`);
    const edges = await page.$$eval(`${id("live-answer")} dd`, (cells) =>
      cells.map((cell) => cell.getBoundingClientRect().right),
    );
    assert.ok(Math.max(...edges) <= 360, `${edges}`);
  });

  test("leaves no listener behind when the project is switched", async () => {
    const page = await taught(site, PAIR);
    await pressAll(page, "projects", "new-project");
    await chooseFeatures(page, "pixels");
    await importFile(page, "other.zip", zipOf(PAIR));
    const session = await page.createCDPSession();
    async function listenersAfterSwitches() {
      for (const name of ["classes", "other", "classes", "other"]) {
        await press(page, id("projects"));
        await press(page, `${id("project")}[data-name="${name}"] ${id("open-project")}`);
        await idle(page);
      }
      for (const _ of [1, 2, 3]) await session.send("HeapProfiler.collectGarbage");
      return (await page.metrics()).JSEventListeners;
    }
    const [before, after] = [await listenersAfterSwitches(), await listenersAfterSwitches()];
    assert.ok(after - before < 3, `${before} listeners, then ${after}`);
  });
});

inEngines(
  "a private session, which cannot store a Blob",
  (site) => {
    test("teaches, saves, and opens the project again", async () => {
      const page = await taught(site, PAIR);
      assert.equal(await saveState(page), "saved");
      await reload(page);
      await press(page, inClass("a", "delete-class"));
      await pressAll(page, "undo");
      assert.deepEqual(await classCounts(page), [
        ["a", 2],
        ["b", 2],
      ]);
      await page.waitForFunction('document.querySelector(".thumbnail")?.naturalWidth > 0');
      assert.deepEqual(
        (await answersFor(page)).map(([label]) => label),
        ["a", "b"],
      );
    });
  },
  { engines: ["webkit"] },
);
