import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { classFolders, fileOf, picture, zipOf } from "../support/archives.js";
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
  chooseClass,
  classCounts,
  importFile,
  inClass,
  openTeach,
  photoTotal,
  press,
  storedRecords,
  unplugCamera,
} from "../support/teach.js";

async function openCamera(page) {
  await press(page, id("start-camera"));
  await page.waitForSelector(`${id("record")}:enabled`);
}

/** Holds until two more photos are in. Nothing arrives once the page is idle again. */
async function holdWhile(page, down, up) {
  const wanted = (await photoTotal(page)) + 2;
  await down();
  await page.waitForFunction(
    (s, n) => document.querySelector(s)?.dataset.count >= n,
    {},
    id("class"),
    wanted,
  );
  await up();
  await idle(page);
}

for (const browser of BROWSERS) {
  describe(`classes in ${browser}`, () => {
    const site = useSite(browser);

    test("are added, renamed, merged and deleted, photos moved and deleted, and all undone", async () => {
      const page = await openTeach(site);
      await importFile(page, "three.zip", zipOf(classFolders(["a", "b", "c"], 3)));
      const summary = async () => (await classCounts(page)).map((each) => each.join("=")).join(" ");
      const pickFirst = async (name) => {
        await page.$eval(inClass(name, "class-name"), (field) => field.scrollIntoView());
        await page.waitForSelector(inClass(name, "photo"));
        await press(page, inClass(name, "photo"));
      };
      const steps = {
        "a=3 b=3 c=3 Class 4=0": () => press(page, id("add-class")),
        "a=3 b=3 c=3 Class 4=1": async () =>
          (await page.$(inClass("Class 4", "class-input"))).uploadFile(fileOf("x", picture(4, 0))),
        "<b>=3 b=3 c=3 Class 4=1": () => fill(page, "class-name", " <b> "),
        "<b>=3 b=2 c=4 Class 4=1": async () => {
          await pickFirst("b");
          await chooseClass(page, id("move-photos-target"), "c");
          await press(page, id("move-photos"));
        },
        "<b>=3 b=2 c=3 Class 4=1": async () => {
          await pickFirst("c");
          await press(page, id("delete-photos"));
        },
        "<b>=3 c=5 Class 4=1": async () => {
          await press(page, inClass("b", "open-merge"));
          await chooseClass(page, id("merge-target"), "c");
          await press(page, id("merge"));
        },
        "<b>=3 Class 4=1": () => press(page, inClass("c", "delete-class")),
      };
      const earlier = [];
      for (const [expected, step] of Object.entries(steps)) {
        earlier.unshift(await summary());
        await step();
        await idle(page);
        assert.equal(await summary(), expected);
      }
      for (const expected of earlier) {
        await click(page, "undo");
        assert.equal(await summary(), expected);
      }
    });

    test("record from the camera while the button is held", async () => {
      const page = await openTeach(site);
      await openCamera(page);
      await page.hover(id("record"));
      await holdWhile(
        page,
        () => page.mouse.down(),
        () => page.mouse.up(),
      );
      await assertAccessible(page);
      const recordings = (await storedRecords(page)).text.match(/"recording":"\w+"/g);
      assert.deepEqual([recordings.length, new Set(recordings).size], [await photoTotal(page), 1]);
      await click(page, "undo");
      assert.equal(await photoTotal(page), 0);
    });
  });
}

describe("classes", () => {
  const site = useSite("chromium");

  test("show few of many photos at a time, and the keyboard reaches them all", async () => {
    const page = await openTeach(site);
    await page.setViewport({ width: 360, height: 740 });
    await importFile(page, "many.zip", zipOf(classFolders(["a"], 90)));
    await page.focus("[role=listbox]");
    await page.keyboard.press("End");
    await page.waitForSelector(`${id("photo")}[title="89.bmp"]`);
    assert.ok((await all(page, "photo")).length < 50);
    await page.keyboard.down("Shift");
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.up("Shift");
    await assertAccessible(page);
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
    await page.keyboard.press("Delete");
    await idle(page);
    assert.equal(await photoTotal(page), 88);
    await page.keyboard.down("Control");
    await page.keyboard.press("z");
    await idle(page);
    assert.equal(await photoTotal(page), 90);
  });

  test("take a photo that is dragged from another class", async () => {
    const page = await openTeach(site);
    await importFile(page, "two.zip", zipOf(classFolders(["a", "b"], 2)));
    await page.setDragInterception(true);
    const dragged = await page.waitForSelector(inClass("a", "photo"));
    await dragged.dragAndDrop(await page.waitForSelector(inClass("b", "photo")));
    await page.waitForSelector(`${id("class")}[data-count="3"]`);
    assert.deepEqual(await classCounts(page), [
      ["a", 1],
      ["b", 3],
    ]);
  });

  test("record by keyboard and by touch", async () => {
    const page = await openTeach(site);
    await openCamera(page);
    await page.focus(id("record"));
    await holdWhile(
      page,
      () => page.keyboard.down("Space"),
      () => page.keyboard.up("Space"),
    );
    const button = await page.$(id("record"));
    await holdWhile(
      page,
      () => button.touchStart(),
      () => button.touchEnd(),
    );
    assert.equal(await text(page, "record"), "Hold to record");
  });

  test("go on recording when the button is pressed the moment the camera comes on", async () => {
    const page = await openTeach(site);
    await page.evaluate(
      (selector) => {
        new MutationObserver((_, observer) => {
          const button = document.querySelector(selector);
          button?.dispatchEvent(new KeyboardEvent("keydown", { key: " " }));
          if (button) observer.disconnect();
        }).observe(document.body, { attributes: true, subtree: true });
      },
      `${id("record")}:enabled`,
    );
    await holdWhile(
      page,
      () => press(page, id("start-camera")),
      () => press(page, id("class-camera")),
    );
    assert.ok((await photoTotal(page)) >= 2);
  });

  test("explain a camera that is denied, and keep the photos of one that is unplugged", async () => {
    const page = await openTeach(site);
    await page.evaluate(() => {
      const { mediaDevices } = navigator;
      const real = mediaDevices.getUserMedia.bind(mediaDevices);
      mediaDevices.getUserMedia = async (wanted) => {
        if (!window.allowed) throw new DOMException("Denied", "NotAllowedError");
        return real(wanted);
      };
    });
    await press(page, id("start-camera"));
    await page.waitForSelector(id("camera-problem"));
    assert.match(await text(page, "camera-problem"), /blocked/);
    await page.evaluate("window.allowed = true");
    await press(page, `${id("camera-problem")} button`);
    await page.waitForSelector(`${id("record")}:enabled`);
    await page.hover(id("record"));
    await holdWhile(
      page,
      () => page.mouse.down(),
      () => unplugCamera(page),
    );
    assert.match(await text(page, "camera-problem"), /disconnected/);
    assert.ok((await photoTotal(page)) >= 2);
  });
});

describe("on a phone with two cameras", () => {
  const args = ["--use-fake-device-for-media-stream=device-count=2"];
  const site = useSite("chromium", { launch: { args } });
  const onPhone = () => openTeach(site, (page) => page.setViewport({ width: 360, height: 640 }));
  const isOnScreen = async (page, name) =>
    (await page.$(id(name))).isIntersectingViewport({ threshold: 0.99 });

  test("the record button is on screen, and the chosen camera also answers live", async () => {
    const page = await onPhone();
    const filming = async () => {
      await page.waitForSelector(`${id("camera")}[data-state="live"]`);
      return page.$eval("video", ({ srcObject }) => srcObject.getTracks()[0].label);
    };
    await openCamera(page);
    assert.ok(await isOnScreen(page, "record"));
    assert.equal(await filming(), "fake_device_0");
    await page.evaluate('window.first = document.querySelector("video").srcObject');
    await click(page, "switch-camera");
    await page.waitForFunction('document.querySelector("video").srcObject !== first');
    assert.equal(await filming(), "fake_device_1");
    assert.equal(await page.evaluate("first.active"), false);

    await press(page, id("class-camera"));
    await click(page, "live");
    assert.equal(await filming(), "fake_device_1");
  });

  test("a refusal comes into view from far down the classes", async () => {
    const page = await onPhone();
    await importFile(page, "many.zip", zipOf(classFolders([..."abcdefgh"], 1)));
    await page.$eval(inClass("h", "class-name"), (field) => field.scrollIntoView());
    await importFile(page, "bad.zip", "no");
    assert.ok(await isOnScreen(page, "problem"));
  });
});
