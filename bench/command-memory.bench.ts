// The peak memory of `sort` at 50,000 photos, over that at 5,000.
import { join } from "node:path";
import { inSeconds, linksTo, newFolder, scaled, train, whisker } from "./support/command.ts";
import { testData } from "./support/peer.ts";
import { photosUnder } from "./support/photo-pages.ts";
import { report } from "./support/report.ts";

const { model } = train(testData("data/photos/flowers/train"));
const photos = photosUnder(testData("data/photos/flowers/test"));
const sort = (count: number) =>
  whisker("sort", linksTo(photos, count), "--model", model, "--out", join(newFolder(), "a.csv"));

const count = scaled(5000);
const [few, many] = [sort(count), sort(10 * count)];
report({
  name: `Peak memory of sort at ${10 * count} photos, over that at ${count}`,
  value: many.megabytes / few.megabytes,
  unit: "",
  floor: 1.3,
  goal: 1.1,
  lowerIsBetter: true,
  detail: `${many.megabytes.toFixed(0)} MB in ${inSeconds(many.seconds)}, against ${few.megabytes.toFixed(0)} MB in ${inSeconds(few.seconds)}`,
});
