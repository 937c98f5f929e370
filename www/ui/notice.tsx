import type { ComponentChildren } from "preact";

interface Props {
  tone?: "info" | "warning" | "error";
  testId?: string;
  onDismiss?: () => void;
  children: ComponentChildren;
}

export function Notice({ tone = "info", testId, onDismiss, children }: Props) {
  return (
    <div class={`notice ${tone}`} role={tone === "error" ? "alert" : "status"} data-testid={testId}>
      <div>{children}</div>
      {onDismiss && (
        <button type="button" class="quiet small" aria-label="Dismiss" onClick={onDismiss}>
          ✕
        </button>
      )}
    </div>
  );
}
