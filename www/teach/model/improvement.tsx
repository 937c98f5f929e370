import { NETWORKS } from "../../../library/networks.ts";
import { BatchProgress } from "../../photos/progress.tsx";
import { hasAsked } from "../../project/pile.ts";
import { featureChoice } from "../../project/store.ts";
import { Action } from "../parts/action.tsx";
import {
  improveProgress,
  isNearlyImproved,
  resumeImproving,
  stopImproving,
  wanted,
} from "./improving.ts";
import { type Pause, pause } from "./pause.ts";
import { pending } from "./retraining.ts";
import { model, type Validated } from "./state.ts";

export const SHARP_SIZE = `${Math.round(NETWORKS.sharp.served.bytes / 1e6)} MB`;

function reasonFor(paused: Pause): string {
  if (paused.cause === "failed") return `The sharp network could not be tried. ${paused.message}`;
  return paused.cause === "stopped"
    ? "You stopped it from trying the sharp network."
    : `This browser asks to save data, so the sharp network (${SHARP_SIZE}) was not fetched.`;
}

function outcomeOf({ kinds, task, report }: Validated): string {
  if (kinds.length > 1 && hasAsked.value)
    return "It uses both networks, as it does for any pile that you label.";
  if (kinds.length > 1) return "It uses both networks, which did clearly better than fast alone.";
  if (report.roomToImprove && task.kinds.length > 1)
    return "It uses the fast network. Adding the sharp one did not clearly help.";
  return report.crossValidated.accuracy
    ? "It uses the fast network, which leaves next to nothing to improve."
    : "It uses the fast network. With more varied photos it can test whether sharp would help.";
}

function State() {
  if (wanted.value && pause.value) {
    return (
      <div class="row" data-testid="auto" data-state={pause.value.cause}>
        <p class="fine">The model stays with the fast network. {reasonFor(pause.value)}</p>
        <Action testId="try-sharp" onClick={resumeImproving}>
          Try sharp now
        </Action>
      </div>
    );
  }
  if (!model.value || isNearlyImproved.value) return null;
  if (!wanted.value && !pending.value) {
    return (
      <p class="fine" data-testid="auto" data-state="done" data-kinds={model.value.kinds.join()}>
        {outcomeOf(model.value)}
      </p>
    );
  }
  return (
    <div class="stack" data-testid="auto" data-state="trying">
      <p class="fine">
        You can use the model now. Meanwhile Whisker tries whether the sharp network makes it
        better.
      </p>
    </div>
  );
}

export function ImprovementProgress() {
  const progress = improveProgress.value;
  if (!progress || progress.total < 4) return null;
  return (
    <BatchProgress label="Taking a closer look" progress={progress} onCancel={stopImproving} />
  );
}

/** What `auto` is doing, or what it has chosen. */
export const Improvement = () => (featureChoice.value === "auto" ? <State /> : null);
