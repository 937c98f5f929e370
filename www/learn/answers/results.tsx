import { chance, count, counted } from "../../../library/text/format.ts";
import { PixelsCanvas } from "../../photos/pixels-canvas.tsx";
import { BatchProgress, WeightsProgress } from "../../photos/progress.tsx";
import { whileBusy } from "../../status.ts";
import { Segmented } from "../../ui/segmented.tsx";
import { FEATURE_NAMES } from "../types.ts";
import { hasTrained, preferReady, prefersReady, readyName, verdictOn } from "./models.ts";
import { batch, cancelled, clear, type Entry, entries, type Input, MAX_SHOWN } from "./store.ts";
import { downloadAnswers } from "./table.ts";

function Answer({ path, input }: { path: string; input: Input }) {
  const verdict = verdictOn(input);
  if (!verdict) return <div class="skeleton" />;
  const { label, probability, source, model } = verdict;
  const [, positive] = model.classes;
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
        {source === "trained"
          ? `Your model, step ${count(model.iteration)} at rate ${model.rate}`
          : readyName.value}
      </p>
    </div>
  );
}

function Result({ entry }: { entry: Entry }) {
  const { outcome } = entry;
  const id = `answer-${entry.key}`;
  if ("rows" in outcome) return null;
  if ("problem" in outcome)
    return (
      <li id={id} class="notice error" data-testid="problem" data-file={entry.path}>
        <p>
          <strong>{entry.path}</strong>
          <br />
          {outcome.problem}
        </p>
      </li>
    );
  return (
    <li id={id} class="result">
      <p class="result-name" title={entry.path}>
        {entry.path}
      </p>
      {outcome.inputs.map((input) => (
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
      value={prefersReady.value}
      choices={[
        [false, "Your model"],
        [true, readyName.value],
      ]}
      onChange={preferReady}
    />
  );
}

function Summary() {
  const [read, unread] = [entries.value.length, cancelled.value.length];
  const failed = entries.value.filter(({ outcome }) => "problem" in outcome).length;
  const parts = [
    `${count(read - failed)} answered`,
    failed && `${count(failed)} could not be read`,
    unread && `${count(unread)} cancelled`,
  ].filter(Boolean);
  const isLong = failed + unread > 0 || read > MAX_SHOWN;
  return (
    <div class="row">
      <p class={`fine results-count ${isLong ? "long" : ""}`} data-testid="answers-summary">
        {counted(read + unread, "file")}
        {failed + unread > 0 && `: ${parts.join(", ")}`}.
        {read > MAX_SHOWN && ` The latest ${MAX_SHOWN} show here, and the CSV has every answer.`}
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
  const inWords = ({ outcome }: Entry) => {
    if ("problem" in outcome) return outcome.problem;
    const inputs = "inputs" in outcome ? outcome.inputs : [];
    const said = (input: Input) =>
      `${FEATURE_NAMES[input.kind]}: ${verdictOn(input)?.label ?? ""}.`;
    return inputs.map(said).join(" ");
  };
  return (
    <p class="visually-hidden" role="status">
      {latest && `${latest.path}. ${inWords(latest)}`}
    </p>
  );
}

export function Results() {
  return (
    <>
      <WeightsProgress />
      <Working />
      <Announcement />
      {entries.value.length + cancelled.value.length > 0 && (
        <>
          <ModelChoice />
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
          <ul class="results" aria-label="Answers" tabIndex={0}>
            {entries.value.slice(0, MAX_SHOWN).map(elementOf)}
          </ul>
          <Summary />
        </>
      )}
    </>
  );
}
