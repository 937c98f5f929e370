// One gesture does one thing, says what it did, and can be taken back.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { classFolders, fileOf, zipOf } from "../support/archives.js";
import { release } from "../support/holds.js";
import {
  all,
  assertAccessible,
  click,
  fill,
  id,
  idle,
  text,
  upload,
  useSite,
} from "../support/page.js";
import { pattern, patternFolders } from "../support/patterns.js";
import {
  chooseClass,
  classCounts,
  halfImport,
  importFile,
  inClass,
  isInSight,
  openTeach,
  press,
  reload,
} from "../support/teach.js";
import { taught } from "../support/teach-model.js";

/**
 * Two presses on one spot, 120 ms apart by their own time stamps, with the page settled between
 * them. Both have a click count of one unless `counted`, as with a double tap on iOS.
 */
async function pressTwice(page, selector, { touch, counted } = {}) {
  const control = await page.waitForSelector(selector);
  await control.evaluate((element) => element.scrollIntoView({ block: "center" }));
  const point = await control.clickablePoint();
  const session = await page.createCDPSession();
  const start = Date.now() / 1000;
  for (const turn of [0, 1]) {
    const timestamp = start + turn * 0.12;
    const mouse = { ...point, timestamp, button: "left", clickCount: counted ? turn + 1 : 1 };
    if (touch) {
      const touchPoints = [{ x: point.x + 3 * turn, y: point.y }];
      await session.send("Input.dispatchTouchEvent", {
        type: "touchStart",
        touchPoints,
        timestamp,
      });
      await session.send("Input.dispatchTouchEvent", {
        type: "touchEnd",
        touchPoints: [],
        timestamp,
      });
    } else {
      await session.send("Input.dispatchMouseEvent", { type: "mousePressed", ...mouse });
      await session.send("Input.dispatchMouseEvent", { type: "mouseReleased", ...mouse });
    }
    await page.evaluate(() => new Promise(requestAnimationFrame));
    await idle(page);
  }
}

const names = async (page) => (await classCounts(page)).map(([name]) => name);
const fieldValue = (page, testId) => page.$eval(id(testId), (field) => field.value);
const hasFocus = (page) => page.evaluate("document.activeElement !== document.body");

describe("in Teach", () => {
  const site = useSite("chromium");

  test("a double click or tap deletes one class, and the message beside Undo says so", async () => {
    const page = await taught(site, classFolders(["a", "b", "c"], 2));
    for (const gesture of [{}, { counted: true }, { touch: true }]) {
      await pressTwice(page, inClass("a", "delete-class"), gesture);
      assert.deepEqual(await names(page), ["b", "c"]);
      assert.match(await text(page, "change"), /Deleted “a” and its 2 photos/);
      assert.ok(await isInSight(page, "change"));
      // Redo takes the place of Undo.
      await pressTwice(page, id("toast-action"), gesture);
      assert.deepEqual(await names(page), ["a", "b", "c"]);
    }
    await assertAccessible(page);
    await pressTwice(page, inClass("a", "open-merge"), { counted: true });
    assert.equal((await all(page, "merge")).length, 1);
    // The same control may be pressed as fast as one likes.
    for (const name of ["b", "c"]) await press(page, inClass(name, "delete-class"));
    await pressTwice(page, id("undo"), { counted: true });
    assert.deepEqual(await names(page), ["a", "b", "c"]);
  });

  test("a double click on a doubted label moves one photo", async () => {
    const strays = [97, 98, 99].map((seed) => [`dog/${seed}.bmp`, pattern(0, seed)]);
    const page = await taught(site, [...patternFolders(["cat", "dog"], 12), ...strays]);
    await pressTwice(page, id("fix-label"));
    assert.deepEqual(await classCounts(page), [
      ["cat", 13],
      ["dog", 14],
    ]);
    assert.ok(await isInSight(page, "change"));
  });

  test("a double click on a project's bin asks, and a deleted project comes back", async () => {
    const page = await taught(site, classFolders(["a", "b"], 2));
    await click(page, "projects");
    await pressTwice(page, id("delete-project"));
    assert.equal((await all(page, "project")).length, 1);
    await press(page, id("confirm-delete"));
    await idle(page);
    assert.deepEqual(await names(page), []);
    await assertAccessible(page);
    await click(page, "toast-action");
    assert.deepEqual(await names(page), ["a", "b"]);

    await press(page, id("delete-project"));
    await press(page, id("confirm-delete"));
    await idle(page);
    await reload(page);
    await click(page, "projects");
    await press(page, id("restore-project"));
    await (await page.waitForSelector(id("open-project"))).evaluate((button) => {
      button.focus();
      button.click();
    });
    await idle(page);
    assert.deepEqual(await classCounts(page), [
      ["a", 2],
      ["b", 2],
    ]);
    assert.ok(await hasFocus(page));
  });

  test("undoing a merge made during an import gives both classes all their photos", async () => {
    const page = await taught(site, classFolders(["metal", "knife"], 2));
    await halfImport(
      page,
      "more.zip",
      zipOf(classFolders(["metal", "knife"], 12, { firstSeed: 2 })),
    );
    await press(page, inClass("metal", "open-merge"));
    await chooseClass(page, id("merge-target"), "knife");
    await press(page, id("merge"));
    await release(page);
    assert.deepEqual(await classCounts(page), [["knife", 28]]);
    await click(page, "toast-action");
    assert.deepEqual(await classCounts(page), [
      ["knife", 14],
      ["metal", 14],
    ]);
  });

  test("Undo takes back the project's name first, and an import with its notice", async () => {
    const page = await taught(site, classFolders(["a"], 2));
    await fill(page, "project-name", "Other");
    await click(page, "undo");
    assert.equal(await fieldValue(page, "project-name"), "classes");
    assert.deepEqual(await names(page), ["a"]);
    await click(page, "undo-import");
    assert.deepEqual([await names(page), await all(page, "import-report")], [[], []]);
  });

  test("a name typed without Enter outlasts a reload, and an undone one leaves its field", async () => {
    const page = await taught(site, classFolders(["a"], 2));
    await page.click(id("class-name"), { count: 3 });
    await page.keyboard.type("typed");
    await reload(page);
    assert.deepEqual(await names(page), ["typed"]);

    await page.click(id("class-name"), { count: 3 });
    await page.keyboard.type("second\nx");
    await page.keyboard.press("Backspace");
    await click(page, "undo");
    assert.equal(await fieldValue(page, "class-name"), "typed");
    await reload(page);
    assert.deepEqual(await names(page), ["typed"]);
  });

  test("a corrected test photo stays one, as its dialog says, and keeps the focus", async () => {
    const heldOut = pattern(0, 50);
    const files = patternFolders(["cat", "dog"], 4).map(([path, bytes]) => [
      `train/${path}`,
      bytes,
    ]);
    const page = await taught(site, [...files, ["test/cat/x.bmp", heldOut]]);
    await page.focus(`${id("class")} [role=listbox]`);
    await page.keyboard.press("End");
    await page.keyboard.press("Enter");
    await page.waitForSelector("dialog ::-p-text(It is a test photo)");
    await press(page, `${id("teach-as")}[data-name="dog"]`);
    await idle(page);
    const sizes = (await all(page, "class")).map(({ count, heldOut }) => [count, heldOut]);
    assert.deepEqual(sizes, [
      ["4", "0"],
      ["5", "1"],
    ]);
    assert.ok(await hasFocus(page));
  });

  test("photos go into the pile, from there to a class, and back with Undo", async () => {
    const page = await openTeach(site);
    await importFile(page, "a.zip", zipOf(classFolders(["a"], 1)));
    await upload(
      page,
      "pile-input",
      [1, 2].map((seed) => fileOf(`${seed}.bmp`, pattern(1, seed))),
    );
    const state = async () => [(await all(page, "pile"))[0].count, await classCounts(page)];
    await click(page, `${id("pile")} ${id("photo")}`);
    await chooseClass(page, id("move-photos-target"), "a");
    await click(page, "move-photos");
    assert.deepEqual(await state(), ["1", [["a", 2]]]);
    await press(page, id("toast-action"));
    await idle(page);
    await reload(page);
    assert.deepEqual(await state(), ["2", [["a", 1]]]);
  });
});
