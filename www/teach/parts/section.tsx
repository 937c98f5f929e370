import type { ComponentChildren } from "preact";

/** What people do in Teach, in the order of the page. */
export const STEPS = { collect: "Collect", label: "Label", check: "Check", use: "Use" };
export type StepName = keyof typeof STEPS;

/** The address's fragment names the view, so a step is reached by scrolling and not by a link. */
export function goTo(step: StepName): void {
  const heading = document.getElementById(`${step}-title`);
  heading?.closest("section")?.scrollIntoView({ block: "start" });
  heading?.focus({ preventScroll: true });
}

interface Props {
  step: StepName;
  /** A few words on what the step is for. */
  purpose: string;
  /** Controls for the whole section. */
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Section({ step, purpose, tools, children }: Props) {
  return (
    <section class="step stack" aria-labelledby={`${step}-title`}>
      <header>
        <h2 id={`${step}-title`} tabIndex={-1}>
          {STEPS[step]}
        </h2>
        <p class="muted">{purpose}</p>
        {tools}
      </header>
      {children}
    </section>
  );
}
