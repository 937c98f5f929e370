// Messages that appear in sight, wherever the page is scrolled to and above any dialog.

import { signal } from "@preact/signals";

export interface Toast {
  text: string;
  /** News leaves after a while, or with the next news. A warning or an error stays until it is dismissed. */
  tone?: "info" | "warning" | "error";
  /** A button beside the text, such as Undo. Pressing it dismisses the toast. */
  action?: { label: string; run(): unknown };
  /** A toast replaces an earlier one on the same topic. Without one, the text is the topic. */
  topic?: string;
  testId?: string;
  /** The file that it is about, as `data-file`. */
  file?: string;
}

const MAX_SHOWN = 3;

export const toasts = signal<readonly (Toast & { key: number; topic: string })[]>([]);

const isNews = ({ tone = "info" }: Toast) => tone === "info";

let nextKey = 0;

/** Shows a message, and gives the function that withdraws it. */
export function showToast(toast: Toast): () => void {
  const shown = { ...toast, key: nextKey++, topic: toast.topic ?? toast.text };
  const others = toasts
    .peek()
    .filter((each) => each.topic !== shown.topic && !(isNews(each) && isNews(shown)));
  toasts.value = [...others, shown].slice(-MAX_SHOWN);
  return () => {
    toasts.value = toasts.peek().filter((each) => each !== shown);
  };
}

export function dismissToast(topic: string): void {
  toasts.value = toasts.peek().filter((each) => each.topic !== topic);
}
