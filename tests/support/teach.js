import { fileOf, picture } from "./archives.js";
import { hold, trickleUntil, watchWork } from "./holds.js";
import { all, id, idle, upload } from "./page.js";

/** `[name, count]` for each class, in the order shown. */
export const classCounts = async (page) =>
  (await all(page, "class")).map(({ name, count }) => [name, Number(count)]);

export const photoTotal = async (page) =>
  (await classCounts(page)).reduce((sum, [, count]) => sum + count, 0);

export const importFile = (page, name, content) =>
  upload(page, "import-input", [fileOf(name, content)]);

/** The selector of a control in one class's card. */
export const inClass = (name, testId) =>
  `${id("class")}[data-name=${JSON.stringify(name)}] ${id(testId)}`;

/** Clicks without waiting for the work that follows. The page may be moving, or hidden. */
export const press = (page, selector) => page.$eval(selector, (element) => element.click());

/** Whether the element with this test id lies within the window, with nothing over its middle. */
export const isInSight = (page, testId) =>
  page.$eval(id(testId), (element) => {
    const { top, bottom, left, right } = element.getBoundingClientRect();
    const middle = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    return top >= 0 && bottom <= innerHeight && element.contains(middle);
  });

/** Reloads even if the page asks first. */
export async function reload(page) {
  const accept = (dialog) => dialog.accept();
  page.on("dialog", accept);
  await page.reload();
  page.off("dialog", accept);
  await idle(page);
}

/** Whether closing the tab now would make the browser ask first. */
export const warnsOnLeaving = (page) =>
  page.evaluate('!dispatchEvent(new Event("beforeunload", { cancelable: true }))');

/** Picks the class with this name in a select. */
export const chooseClass = async (page, selector, name) =>
  page.select(
    selector,
    await page.$eval(
      selector,
      (s, text) => [...s.options].find((o) => o.text === text).value,
      name,
    ),
  );

/** From now on, downloads go to `window.downloads` instead of the disk. */
export const catchDownloads = (page) =>
  page.evaluate(() => {
    window.downloads = [];
    HTMLAnchorElement.prototype.click = function () {
      window.downloads.push(this);
    };
  });

/** Waits for the first download that is caught, and gives its name and bytes. */
export async function firstDownload(page) {
  await page.waitForFunction("downloads.length", { polling: 20 });
  const { name, dataUrl } = await page.evaluate(async () => {
    const [link] = window.downloads;
    const reader = new FileReader();
    reader.readAsDataURL(await (await fetch(link.href)).blob());
    await new Promise((resolve) => reader.addEventListener("load", resolve));
    return { name: link.download, dataUrl: reader.result };
  });
  return { name, bytes: Buffer.from(dataUrl.slice(dataUrl.indexOf(",") + 1), "base64") };
}

/** Clicks a button that downloads, and gives the file's name and bytes. */
export async function downloaded(page, testId) {
  await catchDownloads(page);
  await press(page, id(testId));
  return firstDownload(page);
}

/** Only in Chromium: Firefox's tracks ignore events that a script sends. */
export async function unplugCamera(page) {
  await page.evaluate(() =>
    document.querySelector("video").srcObject.getTracks()[0].dispatchEvent(new Event("ended")),
  );
  await page.waitForSelector(id("camera-problem"));
}

/** Drops a file on the page, beside every drop target. */
export async function dropOnPage(page, name, bytes) {
  await page.evaluate(
    (name, values) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(values)], name));
      document.body.dispatchEvent(
        new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
      );
    },
    name,
    [...bytes],
  );
  await idle(page);
}

export async function chooseFeatures(page, kind) {
  await page.select(id("features"), kind);
  await idle(page);
}

/** An empty project on pixels, which need no weights and little time, with `watchWork`. */
export async function openTeach(site, prepare) {
  const page = await site.open("#teach", async (opening) => {
    await watchWork(opening);
    await prepare?.(opening);
  });
  await chooseFeatures(page, "pixels");
  return page;
}

/** `[label, probability]` for a new picture of each look. */
export async function answersFor(page, looks = [0, 1]) {
  const files = looks.map((look) => fileOf(`new-${look}.bmp`, picture(look, 999)));
  await upload(page, "photo-input", files);
  const answers = await all(page, "answer");
  return looks.map((look) => {
    const { label, probability } = answers.find(({ file }) => file === `new-${look}.bmp`);
    return [label, Number(probability)];
  });
}

/** Starts an import, and leaves it with its first few photos in and saved. */
export async function halfImport(page, name, content) {
  const before = await photoTotal(page);
  await hold(page, "read");
  await (await page.$(id("import-input"))).uploadFile(fileOf(name, content));
  await trickleUntil(page, async () => (await photoTotal(page)) > before);
  await page.waitForSelector(`${id("save-state")}:not([data-photos="${before}"])`);
}

/** How many records each of the database's stores holds, and all their text. */
export const storedRecords = (page) =>
  page.evaluate(async () => {
    const result = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await result(indexedDB.open("whisker-projects"));
    const [counts, texts] = [{}, []];
    for (const name of database.objectStoreNames) {
      const records = await result(database.transaction(name).objectStore(name).getAll());
      counts[name] = records.length;
      texts.push(JSON.stringify(records, (key, value) => (key === "values" ? 0 : value)));
    }
    database.close();
    return { counts, text: texts.join() };
  });
