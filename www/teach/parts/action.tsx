import type { ComponentChildren } from "preact";

interface Props {
  testId: string;
  danger?: boolean;
  onClick(): unknown;
  children: ComponentChildren;
}

/** A small button that answers a question or a notice. */
export const Action = ({ testId, danger, onClick, children }: Props) => (
  <button
    type="button"
    class={danger ? "small danger" : "small"}
    data-testid={testId}
    onClick={() => onClick()}
  >
    {children}
  </button>
);
