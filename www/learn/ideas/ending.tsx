// Where to go after the lesson, and whose work it rests on.
import { useSignal } from "@preact/signals";
import networks from "../../../data/networks.json" with { type: "json" };
import { Dialog } from "../../ui/dialog.tsx";
import { lazyView } from "../../ui/lazy.tsx";
import { settings } from "../experiment.ts";
import { train } from "../run.ts";

const Manual = lazyView(async () => (await import("./manual.tsx")).Manual);

function trainOnFeatures(): void {
  settings.features.value = "fast";
  train();
  const button = document.querySelector<HTMLElement>(".run-buttons .primary");
  button?.focus({ preventScroll: true });
  button?.closest(".card")?.scrollIntoView();
}

export function Ending() {
  const showsManual = useSignal(false);
  return (
    <footer class="card stack ending" data-testid="ending">
      <h3>What next?</h3>
      <p>
        You have seen all that there is to logistic regression. What holds it back here is x: raw
        pixels say little about what a photo shows. Give the same neuron better features, and it
        becomes a classifier that you can rely on.
      </p>
      <div class="row">
        <a class="button primary" href="#teach">
          Teach it your own photos
        </a>
        <button type="button" data-testid="try-features" onClick={trainOnFeatures}>
          Train this lesson on fast features
        </button>
        <button type="button" data-testid="manual" onClick={() => (showsManual.value = true)}>
          Read the manual
        </button>
      </div>
      <p class="fine divided">
        The exercise and the course’s photos come from Andrew Ng’s “Neural Networks and Deep
        Learning”, by deeplearning.ai, which has no part in Whisker. The fast features come from{" "}
        {networks.fast.title} ({networks.fast.licence}).
      </p>
      {showsManual.value && (
        <Dialog title="The manual" onClose={() => (showsManual.value = false)}>
          <Manual />
        </Dialog>
      )}
    </footer>
  );
}
