import { chance, count, counted } from "../../../library/text/format.ts";
import { PixelsCanvas } from "../../photos/pixels-canvas.tsx";
import { BatchProgress, WeightsProgress } from "../../photos/progress.tsx";
import { whileBusy } from "../../status.ts";
import { Segmented } from "../../ui/segmented.tsx";
import { FEATURE_NAMES } from "../types.ts";
import { hasTrained, prefersBuiltIn, verdictOn } from "./models.ts";
import { batch, clear, type Entry, entries, type Input, overflow } from "./store.ts";
import { downloadAnswers } from "./table.ts";

function Answer({ path, input }: { path: string; input: Input }) {
  const { label, probability, positive, source, iteration } = verdictOn(input);
  const { kind, seen } = input;
  return (
    <div
      class={label === positive ? "answer positive" : "answer"}
      data-testid="answer"
      data-file={path}
      data-features={kind}
      data-label={label}
      data-probability={probability}
      data-model={source}
    >
      <PixelsCanvas
        pixels={seen}
        testId="seen"
        label={`The ${seen.width}×${seen.height} picture that the model saw`}
      />
      <p class="verdict">
        <strong>{label}</strong>
        <span class="fine">
          {chance(probability)} {positive}
        </span>
      </p>
      <div class="chance" style={{ "--chance": probability }} />
      <p class="fine">
        {FEATURE_NAMES[kind]}
        <br />
        {source === "trained" ? `Your model, step ${count(iteration)}` : "Built-in model"}
      </p>
    </div>
  );
}

function Result({ entry }: { entry: Entry }) {
  if ("problem" in entry)
    return (
      <li class="notice error" data-testid="problem" data-file={entry.path}>
        <p>
          <strong>{entry.path}</strong>
          <br />
          {entry.problem}
        </p>
      </li>
    );
  return (
    <li class="result">
      <p class="result-name" title={entry.path}>
        {entry.path}
      </p>
      {entry.inputs.map((input) => (
        <Answer key={input.kind} path={entry.path} input={input} />
      ))}
    </li>
  );
}

/** Preact skips an element that it has seen before, which keeps a long list cheap to extend. */
const rendered = new WeakMap<Entry, preact.JSX.Element>();

function elementOf(entry: Entry) {
  if (!rendered.has(entry)) rendered.set(entry, <Result key={entry.key} entry={entry} />);
  return rendered.get(entry);
}

function Working() {
  if (!batch.value) return null;
  const { progress, cancel } = batch.value;
  return <BatchProgress progress={progress} label="Looking at photos" onCancel={cancel} />;
}

function ModelChoice() {
  if (!hasTrained.value) return null;
  return (
    <Segmented
      label="Which model answers"
      testId="model-choice"
      value={prefersBuiltIn.value}
      choices={[
        [false, "Your model"],
        [true, "Built-in model"],
      ]}
      onChange={(builtIn) => (prefersBuiltIn.value = builtIn)}
    />
  );
}

function Summary() {
  const shown = entries.value.length;
  const hidden = overflow.value.length;
  return (
    <div class="row">
      <p class="fine results-count">
        {hidden
          ? `The first ${count(shown)} of ${count(shown + hidden)}. The CSV has them all.`
          : counted(shown, "file")}
      </p>
      <button
        type="button"
        class="quiet small"
        data-testid="answers-csv"
        disabled={!!batch.value}
        onClick={() => whileBusy(downloadAnswers)}
      >
        Download CSV
      </button>
      <button type="button" class="quiet small" disabled={!!batch.value} onClick={clear}>
        Clear
      </button>
    </div>
  );
}

/** Tells a screen reader the outcome once, where a live list would read out every photo. */
function Announcement() {
  const [latest] = batch.value ? [] : entries.value;
  const outcome = (entry: Entry) =>
    "problem" in entry
      ? entry.problem
      : entry.inputs
          .map((input) => `${FEATURE_NAMES[input.kind]}: ${verdictOn(input).label}.`)
          .join(" ");
  return (
    <p class="visually-hidden" role="status">
      {latest && `${latest.path}. ${outcome(latest)}`}
    </p>
  );
}

export function Results() {
  return (
    <>
      <WeightsProgress />
      <Working />
      <Announcement />
      {entries.value.length > 0 && (
        <>
          <ModelChoice />
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
          <ul class="results" aria-label="Answers" tabIndex={0}>
            {entries.value.map(elementOf)}
          </ul>
          <Summary />
        </>
      )}
    </>
  );
}
