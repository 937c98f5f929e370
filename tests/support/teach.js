import { setTimeout as pause } from "node:timers/promises";
import { fileOf, picture } from "./archives.js";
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

export async function act(page, selector) {
  await press(page, selector);
  await idle(page);
}

export async function reload(page) {
  await page.reload();
  await idle(page);
}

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

/** Clicks a button that downloads, and gives the file's name and bytes. */
export async function downloaded(page, testId) {
  const { name, dataUrl } = await page.$eval(id(testId), async (button) => {
    const { click } = HTMLAnchorElement.prototype;
    const link = await new Promise((resolve) => {
      HTMLAnchorElement.prototype.click = function () {
        resolve(this);
      };
      button.click();
    });
    HTMLAnchorElement.prototype.click = click;
    const reader = new FileReader();
    reader.readAsDataURL(await (await fetch(link.href)).blob());
    await new Promise((resolve) => reader.addEventListener("load", resolve));
    return { name: link.download, dataUrl: reader.result };
  });
  return { name, bytes: Buffer.from(dataUrl.slice(dataUrl.indexOf(",") + 1), "base64") };
}

/**
 * For `site.open`: watches the photos sent to workers. `window.reads` lists the features asked for
 * each, and while `window.held` is a list they wait in it, which keeps work half done.
 */
export const watchReads = (page) =>
  page.evaluateOnNewDocument(() => {
    const { postMessage } = Worker.prototype;
    window.reads = [];
    Worker.prototype.postMessage = function (...message) {
      const send = () => postMessage.apply(this, message);
      const [source, wanted] = message[0].argumentList ?? [];
      if (!(source?.value instanceof Blob && wanted?.value?.features)) return send();
      window.reads.push(wanted.value.features.join());
      return window.held ? window.held.push(send) : send();
    };
  });

/** Pixels need no weights and little time. */
export async function usePixels(page) {
  await page.select(id("features"), "pixels");
  await idle(page);
}

/** An empty project on pixels, with `watchReads`. */
export async function openTeach(site, prepare) {
  const page = await site.open("#teach", async (opening) => {
    await watchReads(opening);
    await prepare?.(opening);
  });
  await usePixels(page);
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

export const holdReads = (page) => page.evaluate("window.held = []");

/** Lets held photos through a few at a time until `isDone` says so. */
export async function trickleUntil(page, isDone, few = 1) {
  const deadline = Date.now() + 120_000;
  while (!(await isDone())) {
    if (Date.now() > deadline) throw new Error(`Never happened: ${isDone}`);
    await page.evaluate(`for (const send of window.held.splice(0, ${few})) send()`);
    await pause(200);
  }
}

export async function releaseReads(page) {
  await page.evaluate(() => {
    for (const send of window.held.splice(0)) send();
    window.held = undefined;
  });
  await idle(page);
}

/** Starts an import, and leaves it with its first few photos in and saved. */
export async function halfImport(page, name, content) {
  const before = await photoTotal(page);
  await holdReads(page);
  await (await page.$(id("import-input"))).uploadFile(fileOf(name, content));
  await trickleUntil(page, async () => (await all(page, "save-state"))[0].photos > before);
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
