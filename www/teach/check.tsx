import { pile } from "../project/store.ts";
import { Notice } from "../ui/notice.tsx";
import { Advice } from "./model/advice.tsx";
import { FeaturesSelect } from "./model/features-select.tsx";
import { Improvement } from "./model/improvement.tsx";
import { stage } from "./model/stage.ts";
import { previous, trainAgain, trainingProblem } from "./model/state.ts";
import { StudyingProblem } from "./model/studying.tsx";
import { WantedAccuracy } from "./model/wanted-accuracy.tsx";
import { Section } from "./parts/section.tsx";
import { DoubtsCard } from "./report/doubts.tsx";
import { ReportView } from "./report/report.tsx";
import "./model/model.css";

/** Why there will be no model until the user acts. */
function ModelProblems() {
  return (
    <>
      {pile.value.length === 0 && <StudyingProblem />}
      {trainingProblem.value && (
        <Notice tone="error" testId="training-problem">
          <p>Training failed. {trainingProblem.value} Your photos are safe.</p>
          <button type="button" class="small" onClick={trainAgain}>
            Try again
          </button>
        </Notice>
      )}
    </>
  );
}

export function CheckSection() {
  const now = stage.value;
  const expectsReport = now !== "untrained" && now !== "stopped";
  return (
    <Section step="check" purpose="See how far the model can be trusted.">
      <div class="check-cards">
        <div class="card stack">
          <ModelProblems />
          <Advice />
          {expectsReport &&
            (previous.value ? (
              <ReportView result={previous.value} isStale={now !== "ready"} />
            ) : (
              <div class="skeleton" />
            ))}
        </div>
        <div class="stack">
          <DoubtsCard />
          <div class="card stack">
            <h3>Settings</h3>
            <FeaturesSelect />
            <Improvement />
            {expectsReport && <WantedAccuracy />}
          </div>
        </div>
      </div>
    </Section>
  );
}
