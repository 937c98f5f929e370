import { signal } from "@preact/signals";

export type View = "learn" | "teach";

const viewInAddress = (): View => (/^#teach\b/.test(location.hash) ? "teach" : "learn");

export const view = signal(viewInAddress());

addEventListener("hashchange", () => {
  view.value = viewInAddress();
});
