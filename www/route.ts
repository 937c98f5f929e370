import { signal } from "@preact/signals";

export type View = "learn" | "teach" | "use";

const viewInAddress = () => (/^#(teach|use)\b/.exec(location.hash)?.[1] ?? "learn") as View;

export const view = signal(viewInAddress());

addEventListener("hashchange", () => {
  view.value = viewInAddress();
});
