import { useSignal } from "@preact/signals";
import { Notice } from "../../ui/notice.tsx";
import { lessonData } from "../data.ts";
import { experimentAddress } from "../experiment.ts";
import { labProblem } from "./ask.ts";
import "./ideas.css";
import { LossesIdea } from "./losses.tsx";
import { NeuronIdea } from "./neuron.tsx";
import { OverfittingIdea } from "./overfitting.tsx";
import { RateIdea } from "./rate.tsx";
import { SurfacesIdea } from "./surfaces.tsx";
import { VectorIdea } from "./vector.tsx";

function CopyLink() {
  const outcome = useSignal("");
  async function copy() {
    try {
      await navigator.clipboard.writeText(experimentAddress());
      outcome.value = "Copied, with every setting on this page.";
    } catch {
      outcome.value = `Copy this: ${experimentAddress()}`;
    }
  }
  return (
    <div class="row">
      <span class="fine copied" role="status">
        {outcome}
      </span>
      <button type="button" data-testid="copy-link" onClick={copy}>
        Copy a link to this experiment
      </button>
    </div>
  );
}

export function Ideas() {
  const data = lessonData.value;
  if (!data) return null;
  return (
    <section class="ideas" aria-labelledby="ideas-title">
      <header class="row spread">
        <div>
          <h2 id="ideas-title">How it works, in six ideas</h2>
          <p class="muted">Every figure is computed as you move it, from the photos above.</p>
        </div>
        <CopyLink />
      </header>
      {labProblem.value && <Notice tone="error">{labProblem.value}</Notice>}
      <VectorIdea data={data} />
      <NeuronIdea data={data} />
      <LossesIdea data={data} />
      <SurfacesIdea />
      <RateIdea />
      <OverfittingIdea data={data} />
    </section>
  );
}
