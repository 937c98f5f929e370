import { useMemo, useState } from "preact/hooks";
import { type Plan, tally } from "../../../library/import/plan.ts";
import { count, counted } from "../../../library/text/format.ts";
import { type Question, questions } from "../../project/import/state.ts";
import { Dialog } from "../../ui/dialog.tsx";
import "./reading-question.css";

const NAMED_CLASSES = 4;

function Outline({ plan }: { plan: Plan }) {
  const { classes, unlabelled } = useMemo(() => tally(plan), [plan]);
  const more = classes.length - NAMED_CLASSES;
  return (
    <span class="fine">
      {classes.slice(0, NAMED_CLASSES).map(({ name }, at) => (
        <span key={name}>
          {at > 0 && ", "}
          <bdi>{name}</bdi>
        </span>
      ))}
      {more > 0 && ` and ${count(more)} more`}
      {classes.length > 0 && unlabelled > 0 && "; "}
      {unlabelled > 0 && counted(unlabelled, "unlabelled photo")}
    </span>
  );
}

/** Far more than a project can hold, so that a list is cut only where it would be refused. */
const MAX_ROWS = 300;

function Counts({ plan }: { plan: Plan }) {
  const { classes, unlabelled } = useMemo(() => tally(plan), [plan]);
  const remarks = [
    ...plan.notes,
    plan.skipped.length > 0 && `${counted(plan.skipped.length, "file")} will be skipped.`,
    plan.tableProblems.length > 0 &&
      `The report will list ${counted(plan.tableProblems.length, "problem")} with the table.`,
  ];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long table scrolls, by keyboard too
    <section class="reading-counts" aria-label="What will be added" tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th scope="col">Class</th>
            <th scope="col">To train on</th>
            <th scope="col">For testing</th>
          </tr>
        </thead>
        <tbody>
          {classes.slice(0, MAX_ROWS).map(({ name, training, heldOut }) => (
            <tr key={name} data-testid="proposed-class" data-name={name}>
              <th scope="row">
                <bdi>{name}</bdi>
              </th>
              <td>{count(training)}</td>
              <td>{count(heldOut)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="muted">{`Unlabelled: ${counted(unlabelled, "photo")}.`}</p>
      <p class="fine">{remarks.filter(Boolean).join(" ")}</p>
    </section>
  );
}

function Choice({ question: { text, readings, answer } }: { question: Question }) {
  const [chosen, setChosen] = useState(readings[0] as Plan);
  return (
    <Dialog title="Check the classes" onClose={() => answer()}>
      <div class="reading-question" data-testid="reading-question">
        <fieldset>
          <legend>{text}</legend>
          {readings.map((plan) => (
            <label key={plan.id} data-testid="reading" data-id={plan.id}>
              <input
                type="radio"
                name="reading"
                checked={plan === chosen}
                onChange={() => setChosen(plan)}
              />
              <span>{plan.description}</span>
              <Outline plan={plan} />
            </label>
          ))}
        </fieldset>
        <Counts plan={chosen} />
      </div>
      <div class="row">
        <button
          type="button"
          class="primary"
          data-testid="import-confirm"
          autofocus
          onClick={() => answer(chosen)}
        >
          Use these classes
        </button>
        <button type="button" data-testid="import-cancel" onClick={() => answer()}>
          Cancel
        </button>
      </div>
    </Dialog>
  );
}

/** Asked before anything is added, where files can be read in more than one way. */
export function ReadingQuestion() {
  const [question] = questions.value;
  return question ? <Choice key={question} question={question} /> : null;
}
