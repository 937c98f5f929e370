import { featureProblem } from "../../project/features.ts";
import { importing } from "../../project/import/state.ts";
import { Notice } from "../../ui/notice.tsx";
import { ReportView } from "../report/report.tsx";
import { Advice } from "./advice.tsx";
import { FeaturesSelect } from "./features-select.tsx";
import "./model.css";
import { answering, model, previous, trainAgain, trainingProblem } from "./state.ts";
import { canTrain, task } from "./task.ts";

const STAGES = {
  untrained: "Not trained",
  waiting: "Waiting for photos",
  training: "Training…",
  validating: "Ready, testing itself…",
  ready: "Up to date",
  stopped: "Stopped",
};

function currentStage(): keyof typeof STAGES {
  if (!canTrain.value) return "untrained";
  if (model.value) return "ready";
  if (trainingProblem.value || featureProblem.value) return "stopped";
  if (importing.value || !task.value) return "waiting";
  return answering.value ? "validating" : "training";
}

export function ModelCard() {
  const stage = currentStage();
  const expectsReport = stage !== "untrained" && stage !== "stopped";
  return (
    <section class="card stack" aria-labelledby="model-title">
      <div class="row spread">
        <h2 id="model-title">Your model</h2>
        <span class="badge stage" role="status" data-testid="model" data-stage={stage}>
          {STAGES[stage]}
        </span>
      </div>
      <FeaturesSelect />
      <Advice />
      {trainingProblem.value && (
        <Notice tone="error" testId="training-problem">
          <p>Training failed. {trainingProblem.value} Your photos are safe.</p>
          <button type="button" class="small" onClick={trainAgain}>
            Try again
          </button>
        </Notice>
      )}
      {expectsReport &&
        (previous.value ? (
          <ReportView result={previous.value} isStale={stage !== "ready"} />
        ) : (
          <div class="skeleton" />
        ))}
    </section>
  );
}
