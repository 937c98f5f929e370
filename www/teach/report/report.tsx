import { useSignal } from "@preact/signals";
import {
  mainScore,
  NO_CLASS_ACCURACY,
  points,
  RIGHT_ON_NEW_PHOTOS,
  range,
  scoreWords,
  verdictWords,
} from "../../../library/text/report.ts";
import type { Score } from "../../../pkg/whisker-vision.js";
import { Segmented } from "../../ui/segmented.tsx";
import { nameOf } from "../model/names.ts";
import type { Validated } from "../model/state.ts";
import type { Task } from "../model/task.ts";
import { Swatch } from "../parts/swatch.tsx";
import { Confusion } from "./confusion.tsx";
import { Copies } from "./copies.tsx";
import { Curve } from "./curve.tsx";
import "./report.css";

/** With more classes than this, the tables wait behind a click. */
const OPEN_UP_TO = 10;

function Verdict({ task, report }: Pick<Validated, "task" | "report">) {
  const names = task.classIds.map((_, label) => nameOf(task, label));
  const { verdict, nextStep } = verdictWords(report, names);
  return (
    <div
      class="report-verdict"
      data-testid="verdict"
      data-grade={report.verdict.grade}
      data-step={report.verdict.nextStep}
    >
      <h3>{verdict}</h3>
      <p>
        <strong>Next:</strong> {nextStep}
      </p>
    </div>
  );
}

function Headline({ score, isHeldOut }: { score: Score; isHeldOut: boolean }) {
  const { accuracy } = score;
  if (!accuracy) {
    return (
      <p class="fine" data-testid="too-few">
        {scoreWords(score)}
      </p>
    );
  }
  return (
    <div
      data-testid="accuracy"
      data-source={isHeldOut ? "held-out" : "cross-validation"}
      data-value={accuracy.value * 100}
      data-low={accuracy.low * 100}
      data-high={accuracy.high * 100}
      data-photos={score.photos}
    >
      <p>
        <span class="figure">{points(accuracy.value)}%</span> {RIGHT_ON_NEW_PHOTOS}
      </p>
      <p class="fine">{scoreWords(score)}</p>
    </div>
  );
}

function ClassScores({ task, score }: { task: Task; score: Score }) {
  return (
    <table class="class-scores">
      <caption class="visually-hidden">Accuracy for each class, with its 95% interval</caption>
      <tbody>
        {score.classes.map(({ accuracy }, label) => (
          <tr
            key={task.classIds[label]}
            data-testid="class-accuracy"
            data-name={nameOf(task, label)}
            data-value={accuracy && accuracy.value * 100}
          >
            <th scope="row" class="clipped" title={nameOf(task, label)}>
              <Swatch classId={task.classIds[label]} />
              {nameOf(task, label)}
            </th>
            {accuracy ? (
              <>
                <td>
                  <div
                    class="interval"
                    style={{
                      "--low": accuracy.low,
                      "--high": accuracy.high,
                      "--at": accuracy.value,
                    }}
                  />
                </td>
                <td>
                  <strong>{points(accuracy.value)}%</strong>{" "}
                  <span class="muted">{range(accuracy)}</span>
                </td>
              </>
            ) : (
              <td colSpan={2} class="muted">
                {NO_CLASS_ACCURACY}
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Method({ isHeldOut }: { isHeldOut: boolean }) {
  return (
    <details>
      <summary>How this was measured</summary>
      <p class="fine">
        {isHeldOut
          ? "On your test photos, which play no part in training."
          : "By cross-validation: the photos are dealt into a few parts, and each part is guessed by a model trained on the others."}{" "}
        Copies of one photo, and the frames of one recording, are a near-duplicate group. A group is
        never split between parts, and is only as much evidence as one photo. The figure holds for
        new photos that are taken like these.
      </p>
    </details>
  );
}

export function ReportView({ result, isStale }: { result: Validated; isStale: boolean }) {
  const { task, report } = result;
  const wantsHeldOut = useSignal<boolean | undefined>(undefined);
  const isOpen = useSignal(false);
  const isHeldOut = wantsHeldOut.value ?? mainScore(report) === report.heldOut;
  const heldOut = isHeldOut ? report.heldOut : undefined;
  const score = heldOut ?? report.crossValidated;
  const tables = (
    <>
      <ClassScores task={task} score={score} />
      <Confusion task={task} score={score} />
    </>
  );
  return (
    <div class="stack" data-testid="report" aria-busy={isStale}>
      <Verdict task={task} report={report} />
      {report.heldOut && (
        <Segmented
          label="Tested on"
          testId="tested-on"
          value={!!heldOut}
          choices={[
            [true, "Your test photos"],
            [false, "Cross-validation"],
          ]}
          onChange={(chosen) => {
            wantsHeldOut.value = chosen;
          }}
        />
      )}
      <Headline score={score} isHeldOut={!!heldOut} />
      <Copies task={task} report={report} />
      {score.accuracy && task.classIds.length <= OPEN_UP_TO && tables}
      {score.accuracy && task.classIds.length > OPEN_UP_TO && (
        <details
          data-testid="each-class"
          open={isOpen.value}
          onToggle={({ currentTarget }) => {
            isOpen.value = currentTarget.open;
          }}
        >
          <summary>Each class, and what it is mistaken for</summary>
          <div class="stack">{isOpen.value && tables}</div>
        </details>
      )}
      {report.learningCurve && <Curve curve={report.learningCurve} />}
      {score.accuracy && <Method isHeldOut={!!heldOut} />}
    </div>
  );
}
