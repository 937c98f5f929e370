import { BatchProgress } from "../../photos/progress.tsx";
import { deletePhotos } from "../../project/edits.ts";
import {
  featureProblem,
  featureProgress,
  resumeFeatures,
  stopFeatures,
} from "../../project/features.ts";
import { Notice } from "../../ui/notice.tsx";

function StudyingProgress() {
  const progress = featureProgress.value;
  // A handful is done before a bar could be read.
  if (!progress || progress.total < 4) return null;
  return <BatchProgress label="Studying photos" progress={progress} onCancel={stopFeatures} />;
}

/** The computing of features that is under way, or why it has stopped. */
export function Studying() {
  if (!featureProblem.value) return <StudyingProgress />;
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
