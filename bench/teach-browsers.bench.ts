// One task on `fast` features in each browser: import, relabelling and sorting.
import { join } from "node:path";
import { run } from "../scripts/setup/shell.ts";
import { testData } from "./support/peer.ts";
import { IDLE, withSite } from "./support/photo-pages.ts";
import { median, report } from "./support/report.ts";
import {
  id,
  newFolder,
  photosOf,
  relabel,
  sortPhotos,
  timeUpload,
  withTeach,
} from "./support/teach-page.ts";

const TASK = "cats_dogs";
const [training, test] = [photosOf(TASK, "train"), photosOf(TASK, "test")];
const zip = join(newFolder(), "photos.zip");
run("python3", ["-m", "zipfile", "-c", zip, testData("data/photos", TASK, "train")]);

for (const name of ["chromium", "firefox"] as const) {
  await withSite(name, "dist", (browser, url) =>
    withTeach(browser, url, "fast", async (page) => {
      const time = (what: string, value: number) =>
        report({ name: `${name}: ${what}`, value, unit: " ms" });
      // Loads the network, which a visitor does once.
      await sortPhotos(page, training.slice(0, 1));
      time(
        `a zip of ${training.length} photos to a validated model`,
        await timeUpload(page, "import-input", [zip]),
      );
      const retrainings = [];
      for (let round = 0; round < 5; round++) retrainings.push(await relabel(page));
      time("a changed label to a validated model", median(retrainings));
      const paths = test.map(({ path }) => path);
      const sorted = `body:has(${IDLE}) ${id("export-csv")}:enabled`;
      time(`sorting ${test.length} photos`, await timeUpload(page, "photo-input", paths, sorted));
    }),
  );
}
