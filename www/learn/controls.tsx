import { useSignal, useSignalEffect } from "@preact/signals";
import { count } from "../../library/text/format.ts";
import { Segmented } from "../ui/segmented.tsx";
import { settings } from "./experiment.ts";
import { MAX_ITERATIONS, READERS } from "./link.ts";
import { instant, pause, reset, resume, run, running, runProblem, step, train } from "./run.ts";
import { FEATURE_NAMES } from "./types.ts";

const RULES = {
  rate: "The learning rate must be a positive number",
  iterations: `Iterations must be a whole number from 1 to ${count(MAX_ITERATIONS)}`,
};

/** A number input's text, which becomes the setting whenever it is valid. */
function useNumberField(key: keyof typeof RULES) {
  const text = useSignal(String(settings[key].peek()));
  useSignalEffect(() => {
    const { value } = settings[key];
    if (READERS[key](text.peek()) !== value) text.value = String(value);
  });
  const isValid = () => READERS[key](text.value) !== undefined;
  return {
    problem: () => (isValid() ? undefined : `${RULES[key]}${text.value && `, not ${text.value}`}.`),
    input: {
      type: "number" as const,
      value: text.value,
      "aria-invalid": !isValid(),
      onInput({ currentTarget }: { currentTarget: HTMLInputElement }) {
        text.value = currentTarget.value;
        settings[key].value = READERS[key](text.value) ?? settings[key].value;
      },
    },
  };
}

export function Controls() {
  const [rate, iterations] = [useNumberField("rate"), useNumberField("iterations")];
  const ifValid = (command: () => unknown) => (event: Event) => {
    event.preventDefault();
    runProblem.value = rate.problem() ?? iterations.problem();
    if (!runProblem.value) command();
  };
  const canResume =
    !running.value && !!run.value && run.value.iteration < run.value.plan.iterations;
  return (
    <form class="run-controls" noValidate onSubmit={ifValid(train)}>
      <label class="field">
        <span>Learning rate</span>
        <input {...rate.input} step="any" data-testid="learning-rate" />
      </label>
      <label class="field">
        <span>Iterations</span>
        <input {...iterations.input} step="1" data-testid="iterations" />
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
      <div class="row run-buttons">
        <button type="submit" class="primary" data-testid="train">
          <svg viewBox="0 0 10 10" width="11" height="11" aria-hidden="true">
            <path d="M1 0l9 5-9 5z" fill="currentColor" />
          </svg>
          Train
        </button>
        <button
          type="button"
          data-testid="pause"
          disabled={!canResume && !(running.value && run.value)}
          onClick={canResume ? resume : pause}
        >
          {canResume ? "Resume" : "Pause"}
        </button>
        <button type="button" data-testid="step" onClick={ifValid(() => running.value || step())}>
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
