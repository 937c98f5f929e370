// The Teach view on `sharp` features. It reads about 2,600 photos, which takes minutes.
import { withSite } from "./support/photo-pages.ts";
import { reportQuality } from "./support/teach-quality.ts";

await withSite("chromium", "dist", (browser, url) =>
  reportQuality(browser, url, {
    kind: "sharp",
    bars: [
      { floor: 88.5, goal: 91 },
      { floor: 92, goal: 95 },
    ],
    strangerStep: 25,
  }),
);
