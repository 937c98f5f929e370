import { Notice } from "../ui/notice.tsx";
import { Advice } from "./model/advice.tsx";
import { FeaturesSelect } from "./model/features-select.tsx";
import { Improvement } from "./model/improvement.tsx";
import { stage } from "./model/stage.ts";
import { Studying } from "./model/studying.tsx";
import { WantedAccuracy } from "./model/wanted-accuracy.tsx";
import { ReportView } from "./report/report.tsx";
import "./model/model.css";
import { previous, trainAgain, trainingProblem } from "./model/state.ts";

const STAGES = {
  untrained: "Not trained",
  waiting: "Waiting for photos",
  studying: "Studying photos…",
  training: "Training…",
  validating: "Ready, testing itself…",
  ready: "Up to date",
  stopped: "Stopped",
};

export function ModelCard() {
  const now = stage.value;
  const expectsReport = now !== "untrained" && now !== "stopped";
  return (
    <section class="card stack" aria-labelledby="model-title">
      <div class="row spread">
        <h2 id="model-title">Your model</h2>
        <span class="badge stage" role="status" data-testid="model" data-stage={now}>
          {STAGES[now]}
        </span>
      </div>
      <FeaturesSelect />
      <Studying />
      <Improvement />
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
          <ReportView result={previous.value} isStale={now !== "ready"} />
        ) : (
          <div class="skeleton" />
        ))}
      {expectsReport && <WantedAccuracy />}
    </section>
  );
}
