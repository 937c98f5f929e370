import { count, counted } from "../../../library/text/format.ts";
import { points, range } from "../../../library/text/report.ts";
import { PHOTOS_AND_VIDEOS, PickButton } from "../../photos/drop-zone.tsx";
import type { Incoming } from "../../photos/incoming.ts";
import { importFiles } from "../../project/import/run.ts";
import { isLabelling } from "../../project/pile.ts";
import { checksOwed, spotChecks } from "../../project/spot-checks.ts";
import { photos, pile } from "../../project/store.ts";
import { Notice } from "../../ui/notice.tsx";
import { Segmented } from "../../ui/segmented.tsx";
import { usePhotoDrop } from "../classes/photo-drop.ts";
import { StudyingProblem } from "../model/studying.tsx";
import { canTrain } from "../model/task.ts";
import { Action } from "../parts/action.tsx";
import { Icon } from "../parts/icon.tsx";
import { Section } from "../parts/section.tsx";
import { ThumbnailSize } from "../parts/thumbnail-size.tsx";
import { Clusters } from "./clusters.tsx";
import { DownloadBar } from "./download-bar.tsx";
import { forecast, isTimeToStop } from "./forecast.ts";
import { Labelling } from "./labelling.tsx";
import { prefersClusters, showsClusters } from "./map.ts";
import { startLabelling } from "./questions.ts";
import { Review } from "./review.tsx";
import { trouble } from "./trouble.ts";
import "./pile.css";

const addFiles = (files: Incoming[]) => importFiles(files, { pile: true });

/** It has the same height with and without a figure, so that no button moves when one comes. */
function Forecast() {
  const estimate = forecast.value;
  if (!estimate) {
    return (
      <p class="forecast muted">
        Answer a few questions. Once two classes have a photo, the model guesses the rest, and says
        here how many of its guesses are right.
      </p>
    );
  }
  if (checksOwed.value > 0) {
    return (
      <p class="forecast muted" data-testid="forecast-outdated" data-owed={checksOwed.value}>
        The photos, classes or features have changed. Answer{" "}
        {counted(checksOwed.value, "spot check")} to see how many of the guesses are right now.
      </p>
    );
  }
  const { value, low, high } = estimate;
  const checks = spotChecks.value.length;
  return (
    <div
      class="forecast"
      data-testid="forecast"
      data-value={100 * value}
      data-low={100 * low}
      data-high={100 * high}
      data-checks={checks}
      data-enough={isTimeToStop.value}
    >
      <p>
        About <strong>{Math.min(99, points(value))}%</strong> of the guesses for them are right{" "}
        <span class="muted">(likely {range(estimate)})</span>
      </p>
      <div class="gauge" style={{ "--low": low, "--high": high, "--at": value }} />
      <p class="fine">
        {isTimeToStop.value
          ? "You can stop here: more answers will change little. "
          : "More answers will make this better and surer. "}
        {checks > 0
          ? `It rests on ${counted(checks, "spot check")}.`
          : "No spot check backs it yet."}
      </p>
    </div>
  );
}

function Summary() {
  const size = pile.value.length;
  const accepted = photos.value.filter(({ labelSource }) => labelSource === "accepted").length;
  const labelled = photos.value.length - size;
  return (
    <header class="pile-summary">
      <div>
        <h3>{size ? `${count(size)} unlabelled` : "No unlabelled photos"}</h3>
        <p class="fine">
          {size + accepted > 0
            ? `${count(labelled - accepted)} labelled by you, ${count(accepted)} accepted`
            : "Drop any photos here. Whisker groups them, asks about a few, and guesses the rest."}
        </p>
      </div>
      {size > 0 && (isLabelling.value || forecast.value) && <Forecast />}
      <div class="row">
        <PickButton testId="pile-input" accept={PHOTOS_AND_VIDEOS} onFiles={addFiles}>
          <Icon name="plus" /> Photos
        </PickButton>
        {size + accepted > 0 && !isLabelling.value && (
          <button
            type="button"
            class={size ? "primary" : ""}
            data-testid="start-labelling"
            onClick={startLabelling}
          >
            {size ? "Start labelling" : "Spot-check the accepted"}
          </button>
        )}
      </div>
    </header>
  );
}

function Contents() {
  if (isLabelling.value) return <Labelling />;
  if (pile.value.length === 0) return null;
  return showsClusters.value ? <Clusters /> : <Review />;
}

function Views() {
  return (
    <>
      {canTrain.value && (
        <Segmented
          label="Show the pile by"
          testId="pile-view"
          value={showsClusters.value}
          choices={[
            [false, "Guesses"],
            [true, "Similar photos"],
          ]}
          onChange={(chosen) => (prefersClusters.value = chosen)}
        />
      )}
      <ThumbnailSize />
    </>
  );
}

/** The photos that have no class yet, and the ways to give them one. */
export function PileSection() {
  const { over, handlers } = usePhotoDrop(undefined, addFiles);
  const size = pile.value.length;
  return (
    <Section
      step="label"
      purpose="A few answers sort a whole pile."
      tools={size > 0 && !isLabelling.value && <Views />}
    >
      <div
        class={over ? "card stack pile over" : "card stack pile"}
        data-testid="pile"
        data-count={size}
        {...handlers}
      >
        <Summary />
        {size > 0 && <StudyingProblem />}
        {trouble.value && (
          <Notice tone="error" testId="pile-trouble">
            <p>{trouble.value}</p>
            <Action testId="retry-pile" onClick={() => (trouble.value = undefined)}>
              Try again
            </Action>
          </Notice>
        )}
        <Contents />
        <DownloadBar />
      </div>
    </Section>
  );
}
