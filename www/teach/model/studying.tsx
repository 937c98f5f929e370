import { BatchProgress } from "../../photos/progress.tsx";
import { deletePhotos } from "../../project/edits.ts";
import {
  featureProblem,
  featureProgress,
  resumeFeatures,
  stopFeatures,
} from "../../project/features.ts";
import { Notice } from "../../ui/notice.tsx";

export function StudyingProgress() {
  const progress = featureProgress.value;
  // A handful is done before a bar could be read.
  if (!progress || progress.total < 4) return null;
  return <BatchProgress label="Studying photos" progress={progress} onCancel={stopFeatures} />;
}

/** Why the computing of features has stopped. */
export function StudyingProblem() {
  if (!featureProblem.value) return null;
  const { message, photo } = featureProblem.value;
  return (
    <Notice tone="warning" testId="feature-problem">
      <p>{message}</p>
      <div class="row">
        <button type="button" class="small" data-testid="resume" onClick={resumeFeatures}>
          Try again
        </button>
        {photo && (
          <button type="button" class="small" onClick={() => deletePhotos([photo.id])}>
            Delete that photo
          </button>
        )}
      </div>
    </Notice>
  );
}
