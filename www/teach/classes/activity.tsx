import { BatchProgress } from "../../photos/progress.tsx";
import { deletePhotos } from "../../project/edits.ts";
import {
  featureProblem,
  featureProgress,
  resumeFeatures,
  stopFeatures,
} from "../../project/features.ts";
import { cancelImports } from "../../project/import/run.ts";
import { importProgress } from "../../project/import/state.ts";
import { Notice } from "../../ui/notice.tsx";

/** The import, or the reading of features, that is under way. */
export function Activity() {
  const importing = importProgress.value;
  if (importing) {
    const { label, progress } = importing;
    if (progress)
      return <BatchProgress label={label} progress={progress} onCancel={cancelImports} />;
    return (
      <div class="batch-progress">
        <p class="fine">{label}…</p>
        <progress aria-label={label} />
        <button type="button" class="small" onClick={cancelImports}>
          Cancel
        </button>
      </div>
    );
  }
  const progress = featureProgress.value;
  // A handful is done before a bar could be read.
  if (!progress || progress.total < 4) return null;
  return <BatchProgress label="Studying photos" progress={progress} onCancel={stopFeatures} />;
}

export function FeatureProblem() {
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
