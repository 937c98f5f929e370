import { useSignal } from "@preact/signals";
import { Dialog } from "../ui/dialog.tsx";
import { Segmented } from "../ui/segmented.tsx";
import { snippetsFor } from "./snippets.ts";
import type { ExportedModel } from "./types.ts";
import "./guide.css";

interface Props {
  model: ExportedModel;
  stem: string;
  onClose: () => void;
}

/** How to use the downloaded files, with code to copy. */
export function Guide({ model, stem, onClose }: Props) {
  const snippets = snippetsFor(model, stem);
  const chosen = useSignal("python");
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
    <Dialog title="Use the model elsewhere" onClose={onClose}>
      <p class="muted">
        <code>{stem}.onnx</code> takes a photo of any size. The resizing and the class names are
        inside it, so for the same pixels it answers as this page does.
      </p>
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
        <span class="fine" role="status">
          {outcome}
        </span>
      </div>
    </Dialog>
  );
}
