import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { dismissToast, type Toast, toasts } from "./toast.ts";
import "./toasts.css";

const NEWS_MS = 10_000;

/** A modal dialog makes the page behind it inert, so toasts show in the outlet that came last. */
const outlets = signal<readonly object[]>([]);

function Message({ text, tone = "info", action, topic, testId, file }: Toast & { topic: string }) {
  const element = useRef<HTMLDivElement>(null);
  const dismiss = () => dismissToast(topic);
  useEffect(() => {
    if (tone !== "info") return;
    const timer = setInterval(() => {
      if (!document.hidden && !element.current?.matches(":hover, :focus-within")) dismiss();
    }, NEWS_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <div
      ref={element}
      class={`toast ${tone}`}
      role={tone === "error" ? "alert" : undefined}
      data-testid={testId ?? "toast"}
      data-file={file}
    >
      <p>{text}</p>
      {action && (
        <button
          type="button"
          class="small"
          data-testid="toast-action"
          onClick={() => {
            dismiss();
            action.run();
          }}
        >
          {action.label}
        </button>
      )}
      <button type="button" class="quiet small" aria-label="Dismiss" onClick={dismiss}>
        ✕
      </button>
    </div>
  );
}

/** Where toasts appear. The page has one, and so has each dialog. */
export function Toasts() {
  const outlet = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    outlets.value = [...outlets.peek(), outlet];
    return () => {
      outlets.value = outlets.peek().filter((each) => each !== outlet);
    };
  }, []);
  const shown = outlets.value.at(-1) === outlet ? toasts.value : [];
  return (
    <div ref={outlet} class="toasts" aria-live="polite">
      {shown.map(({ key, ...toast }) => (
        <Message key={key} {...toast} />
      ))}
    </div>
  );
}
