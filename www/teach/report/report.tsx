import { useSignal } from "@preact/signals";
import { count, counted } from "../../../library/text/format.ts";
import type { Estimate, Report, Score } from "../../../pkg/whisker-vision.js";
import { Segmented } from "../../ui/segmented.tsx";
import { nameOf } from "../model/names.ts";
import type { Validated } from "../model/state.ts";
import type { Task } from "../model/task.ts";
import { Confusion } from "./confusion.tsx";
import "./report.css";

/** With more classes than this, the tables wait behind a click. */
const OPEN_UP_TO = 10;

/** Whole percents, since the interval is wider than that. Only no mistakes at all make 100. */
const points = (share: number) => (share < 1 ? Math.min(99, Math.round(share * 100)) : 100);
const range = ({ low, high }: Estimate) => `${points(low)}–${points(high)}%`;
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

function Headline({ score, isHeldOut }: { score: Score; isHeldOut: boolean }) {
  const { accuracy, baseline, classes, confusion } = score;
  const photos = sum(classes.map((each) => each.photos));
  const shots = sum(classes.map((each) => each.groups));
  const tested = sum(confusion.map((cell) => cell.photos.length));
  if (!accuracy) {
    return (
      <div data-testid="too-few" data-shots={shots}>
        <p class="figure">Too few distinct shots to judge</p>
        <p class="muted">
          {shots < photos
            ? `Most of these ${count(photos)} photos are near-copies of a few shots, so testing on them would flatter the model.`
            : `${counted(photos, "photo")} cannot show how it does on new ones.`}{" "}
          Take at least five of each class, from other angles, in other light and places.
        </p>
      </div>
    );
  }
  return (
    <div
      data-testid="accuracy"
      data-source={isHeldOut ? "held-out" : "cross-validation"}
      data-value={accuracy.value * 100}
      data-low={accuracy.low * 100}
      data-high={accuracy.high * 100}
      data-photos={tested}
    >
      <p>
        <span class="figure">{points(accuracy.value)}%</span> right on photos it did not train on
      </p>
      <p class="fine">
        Likely {range(accuracy)} (95% interval), from {counted(tested, "photo")}
        {shots < photos && tested === photos && ` in ${counted(shots, "distinct shot")}`}. Always
        guessing the largest class gets {points(baseline)}%.
      </p>
    </div>
  );
}

function ClassScores({ task, score }: { task: Task; score: Score }) {
  return (
    <table class="class-scores">
      <caption class="visually-hidden">Accuracy for each class, with its 95% interval</caption>
      <tbody>
        {score.classes.map(({ accuracy, groups: shots }, label) => (
          <tr
            key={task.classIds[label]}
            data-testid="class-accuracy"
            data-name={nameOf(task, label)}
            data-value={accuracy && accuracy.value * 100}
          >
            <th scope="row" class="clipped" title={nameOf(task, label)}>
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
                {shots ? "Too few distinct shots" : "No test photos"}
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Method({ report, isHeldOut }: { report: Report; isHeldOut: boolean }) {
  const { settings, heldOutTwins } = report;
  return (
    <>
      {heldOutTwins > 0 && (
        <p class="fine" data-testid="twins" data-count={heldOutTwins}>
          Left out of the test: {counted(heldOutTwins, "photo")} nearly identical to training
          photos.
        </p>
      )}
      <details>
        <summary>How this was measured</summary>
        <p class="fine">
          {isHeldOut
            ? "On your test photos, which play no part in training."
            : "By cross-validation: the photos are dealt into five piles, and each pile is guessed by a model trained on the other four. Near-identical photos count as one shot and stay in one pile."}{" "}
          The figure holds for new photos that are taken like these. The model is softmax regression
          with an L2 strength of {Number(settings.l2Penalty.toPrecision(2))}.
        </p>
      </details>
    </>
  );
}

export function ReportView({ result, isStale }: { result: Validated; isStale: boolean }) {
  const { task, report } = result;
  const wantsHeldOut = useSignal<boolean | undefined>(undefined);
  const isOpen = useSignal(false);
  const heldOut = (wantsHeldOut.value ?? report.heldOut?.accuracy) ? report.heldOut : undefined;
  const score = heldOut ?? report.crossValidated;
  const tables = (
    <>
      <ClassScores task={task} score={score} />
      <Confusion task={task} score={score} />
    </>
  );
  return (
    <div class="stack" data-testid="report" aria-busy={isStale}>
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
      <Method report={report} isHeldOut={!!heldOut} />
    </div>
  );
}
