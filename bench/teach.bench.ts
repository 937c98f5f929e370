// The Teach view on `fast` features: how right it is, and how quick beside Teachable Machine.
import { openTeachableMachine, PEER_NOTE } from "./support/peer.ts";
import { giveFiles, time, withSite } from "./support/photo-pages.ts";
import { median, report } from "./support/report.ts";
import {
  classFolders,
  importFolder,
  photosOf,
  relabel,
  sortPhotos,
  withTeach,
} from "./support/teach-page.ts";
import { reportQuality } from "./support/teach-quality.ts";

const flowers = [...photosOf("flowers", "train"), ...photosOf("flowers", "test")];
const names = [...new Set(flowers.map(({ label }) => label))];
const labels = JSON.stringify(flowers.map(({ label }) => names.indexOf(label)));
const versus = (ours: number, theirs: number) =>
  `${Math.round(ours)} ms against ${Math.round(theirs)} ms on ${PEER_NOTE}`;

await withSite("chromium", "dist", async (browser, url) => {
  // Both sides have their network loaded, and have seen one photo, before the clock starts.
  const ours = await withTeach(browser, url, "fast", async (page) => {
    await sortPhotos(page, flowers.slice(0, 1));
    const whole = await importFolder(page, classFolders(flowers));
    const retrainings = [];
    for (let round = 0; round < 7; round++) retrainings.push(await relabel(page));
    return { whole, retraining: median(retrainings) };
  });

  const peer = await openTeachableMachine(browser);
  await giveFiles(
    peer,
    flowers.map(({ path }) => path),
  );
  await peer.evaluate("recipe.features(files[0])");
  const features = await time(peer, "(window.vectors = recipe.featuresOfAll(files))");
  const head = await time(peer, `recipe.trainHead(await vectors, ${labels})`);
  await peer.close();

  report({
    name: `${flowers.length} flower photos, from drop to validated model, against Teachable Machine`,
    value: (features + head) / ours.whole,
    unit: "×",
    floor: 2,
    goal: 4,
    detail: versus(ours.whole, features + head),
  });
  report({
    name: "From one changed label to a validated model, against its head",
    value: head / ours.retraining,
    unit: "×",
    floor: 10,
    goal: 50,
    detail: versus(ours.retraining, head),
  });

  await reportQuality(browser, url, {
    kind: "fast",
    bars: [
      { floor: 79.5, goal: 84 },
      { floor: 87, goal: 91.3 },
    ],
    strangerStep: 4,
  });
});
