import { count, counted } from "../../library/text/format.ts";
import { mainScore, points, range } from "../../library/text/report.ts";
import { WeightsProgress } from "../photos/progress.tsx";
import { classes, photos, pile } from "../project/store.ts";
import { HistoryButtons } from "./classes/history-buttons.tsx";
import { ImportProgress } from "./classes/import-progress.tsx";
import { ImprovementProgress } from "./model/improvement.tsx";
import { stage } from "./model/stage.ts";
import { previous } from "./model/state.ts";
import { StudyingProgress } from "./model/studying.tsx";
import { nextAction } from "./next-action.ts";
import { goTo, STEPS, type StepName } from "./parts/section.tsx";
import "./overview.css";

const STAGES = {
  untrained: "Not trained",
  waiting: "Waiting for photos",
  studying: "Studying photos…",
  training: "Training…",
  validating: "Testing itself…",
  ready: "Up to date",
  stopped: "Stopped",
};

function Steps() {
  const labelled = photos.value.length - pile.value.length;
  const notes: Partial<Record<StepName, string | false>> = {
    collect:
      labelled > 0 && `${count(labelled)} in ${counted(classes.value.length, "class", "classes")}`,
    label: pile.value.length > 0 && `${count(pile.value.length)} to go`,
  };
  return (
    <nav aria-label="Steps">
      {(Object.keys(STEPS) as StepName[]).map((step) => (
        <button
          key={step}
          type="button"
          class="quiet"
          aria-current={step === nextAction.value.step ? "step" : undefined}
          onClick={() => goTo(step)}
        >
          {STEPS[step]} <span class="fine">{notes[step]}</span>
        </button>
      ))}
    </nav>
  );
}

function ModelState() {
  const now = stage.value;
  const accuracy = previous.value && mainScore(previous.value.report).accuracy;
  const isShown = accuracy && now !== "stopped";
  return (
    <div class="model-state">
      <span class="badge stage" role="status" data-testid="model" data-stage={now}>
        {STAGES[now]}
      </span>
      <p aria-busy={!!isShown && now !== "ready"} data-testid="model-summary">
        {isShown ? (
          <>
            <strong class="figure">{points(accuracy.value)}%</strong> right{" "}
            <span class="fine">likely {range(accuracy)} on new photos</span>
          </>
        ) : (
          <span class="fine">
            {previous.value
              ? "It needs more photos, or spot checks, to test itself."
              : "Your model’s score will show here."}
          </span>
        )}
      </p>
    </div>
  );
}

/** Stays in sight: the steps, the model's state, the next thing to do, and any work under way. */
export function Overview() {
  const { label, run } = nextAction.value;
  return (
    <aside class="overview" aria-label="Overview">
      <Steps />
      <div class="model-box">
        <ModelState />
        {label && (
          <button type="button" class="primary" data-testid="next-action" data-once onClick={run}>
            {label}
          </button>
        )}
      </div>
      <HistoryButtons />
      <div class="under-way">
        <ImportProgress />
        <WeightsProgress />
        <StudyingProgress />
        <ImprovementProgress />
      </div>
    </aside>
  );
}
