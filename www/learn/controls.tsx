import { useLayoutEffect, useRef } from "preact/hooks";
import { Segmented } from "../ui/segmented.tsx";
import { settings } from "./experiment.ts";
import { fieldProblem, numberField } from "./fields.ts";
import { instant, pause, reset, resume, run, running, step, train } from "./run.ts";
import { FEATURE_NAMES } from "./types.ts";

export function Controls() {
  const trainButton = useRef<HTMLButtonElement>(null);
  const pauseButton = useRef<HTMLButtonElement>(null);
  const ifValid = (command: () => unknown) => (event: Event) => {
    event.preventDefault();
    if (!fieldProblem.value) command();
  };
  const canResume =
    !running.value && !!run.value && run.value.iteration < run.value.plan.iterations;
  const isOver = !canResume && !running.value;
  // A disabled button would drop the focus.
  const losesFocus = isOver && document.activeElement === pauseButton.current;
  useLayoutEffect(() => {
    if (losesFocus) trainButton.current?.focus({ preventScroll: true });
  });
  return (
    <form class="run-controls" noValidate onSubmit={ifValid(train)}>
      <label class="field">
        <span>Learning rate</span>
        <input {...numberField("rate")} step="any" data-testid="learning-rate" />
      </label>
      <label class="field">
        <span>Iterations</span>
        <input {...numberField("iterations")} step="1" data-testid="iterations" />
      </label>
      <div class="field learn-from">
        <span>Learn from</span>
        <Segmented
          label="Learn from"
          testId="learn-features"
          value={settings.features.value}
          choices={[
            ["pixels", FEATURE_NAMES.pixels],
            ["fast", FEATURE_NAMES.fast],
          ]}
          onChange={(features) => {
            settings.features.value = features;
          }}
        />
      </div>
      <div class="row run-buttons" data-rapid>
        <button ref={trainButton} type="submit" class="primary" data-testid="train">
          <svg viewBox="0 0 10 10" width="11" height="11" aria-hidden="true">
            <path d="M1 0l9 5-9 5z" fill="currentColor" />
          </svg>
          Train
        </button>
        <button
          type="button"
          ref={pauseButton}
          data-testid="pause"
          disabled={isOver}
          onClick={canResume ? resume : pause}
        >
          {canResume ? "Resume" : "Pause"}
        </button>
        <button type="button" data-testid="step" onClick={ifValid(step)}>
          Step
        </button>
        <button type="button" data-testid="reset" onClick={reset}>
          Reset
        </button>
      </div>
      <label class="row instant">
        <input
          type="checkbox"
          data-testid="instant"
          checked={instant.value}
          onChange={({ currentTarget }) => {
            instant.value = currentTarget.checked;
          }}
        />
        Instant
      </label>
    </form>
  );
}
