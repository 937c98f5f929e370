// `train` again after 1% new photos, against the first run.
import { renameSync } from "node:fs";
import { basename, join } from "node:path";
import { ensurePython } from "../scripts/setup/python.ts";
import { inSeconds, newFolder, scaled, timed, train } from "./support/command.ts";
import { testData } from "./support/peer.ts";
import { photosUnder } from "./support/photo-pages.ts";
import { report } from "./support/report.ts";

const TASKS = ["beans", "cats_dogs", "digits", "flowers", "steel", "trashnet"];
const count = scaled(5000);
const added = Math.ceil(count / 100);

const [photos, aside, data] = [newFolder(), newFolder(), newFolder()];
const tasks = TASKS.map((task) => testData("data/photos", task));
timed(await ensurePython(), [
  "bench/support/vary_photos.py",
  String(count + added),
  photos,
  ...tasks,
]);
const later = photosUnder(photos).filter((path) => Number.parseInt(basename(path), 10) >= count);

for (const path of later) renameSync(path, join(aside, basename(path)));
const first = train(photos, data);
for (const path of later) renameSync(join(aside, basename(path)), path);
const again = train(photos, data);

report({
  name: `train again after ${added} new photos, against the first run on ${count}`,
  value: first.seconds / again.seconds,
  unit: "×",
  floor: 4,
  goal: 10,
  detail: `${inSeconds(again.seconds)} against ${inSeconds(first.seconds)}, on small photos in 32 classes`,
});
