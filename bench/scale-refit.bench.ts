// 26 classes of 200 photos on `fast` features: how soon after a change there is an answer again.
import { IDLE, reportLongTasks, time, watchLongTasks, withSite } from "./support/photo-pages.ts";
import { drawnZip } from "./support/project-load.ts";
import { report } from "./support/report.ts";
import { changeTo, id, photosOf, relabel, sortPhotos, withTeach } from "./support/teach-page.ts";

const zip = await drawnZip(26, 200, 640);
const ANSWERED = `body:has(${id("model")}[data-stage="validating"]) ${id("answer")}`;

await withSite("chromium", "dist", (browser, url) =>
  withTeach(browser, url, "fast", async (page) => {
    await (await page.$(`input[data-testid="import-input"]`))?.uploadFile(zip);
    await page.waitForSelector(IDLE);
    await sortPhotos(page, photosOf("flowers", "test").slice(0, 1));
    await watchLongTasks(page);
    const refit = { unit: " s", floor: 5, lowerIsBetter: true };
    const first = await relabel(page, ANSWERED);
    report({ name: "From a changed label to an answer", value: first / 1000, ...refit });
    const second = await relabel(page, ANSWERED);
    report({ name: "The same, in the middle of a validation", value: second / 1000, ...refit });
    const rest = await time(page, changeTo(IDLE));
    report({ name: "The validation that follows", value: rest / 1000, unit: " s" });
    await reportLongTasks(page, "retraining");
  }),
);
