import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { Dialog } from "./dialog.tsx";
import { Segmented } from "./segmented.tsx";
import "./code-dialog.css";

export interface Snippet {
  id: string;
  title: string;
  about: string;
  code: string;
  /** A button beside the one that copies. */
  button?: ComponentChildren;
}

interface Props {
  title: string;
  snippets: readonly Snippet[];
  onClose: () => void;
  /** The opening words. */
  children: ComponentChildren;
}

/** Pieces of code to choose from and to copy. */
export function CodeDialog({ title, snippets, onClose, children }: Props) {
  const chosen = useSignal(snippets[0]?.id ?? "");
  const outcome = useSignal("");
  const shown = snippets.find(({ id }) => id === chosen.value);

  async function copy() {
    try {
      await navigator.clipboard.writeText(shown?.code ?? "");
      outcome.value = "Copied";
    } catch {
      outcome.value = "The browser would not copy. Select the code instead.";
    }
  }

  return (
    <Dialog title={title} onClose={onClose}>
      <p class="muted">{children}</p>
      <Segmented
        label="Where to run it"
        testId="snippet-choice"
        value={chosen.value}
        choices={snippets.map(({ id, title }) => [id, title] as const)}
        onChange={(id) => {
          chosen.value = id;
          outcome.value = "";
        }}
      />
      <p class="fine">{shown?.about}</p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section class="snippet" tabIndex={0} aria-label={`${shown?.title} code`}>
        <pre data-testid="snippet">{shown?.code}</pre>
      </section>
      <div class="row">
        <button type="button" class="primary" onClick={copy}>
          Copy the code
        </button>
        {shown?.button}
        <span class="fine" role="status">
          {outcome}
        </span>
      </div>
    </Dialog>
  );
}
