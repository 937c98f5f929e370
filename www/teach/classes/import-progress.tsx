import { BatchProgress } from "../../photos/progress.tsx";
import { cancelImports } from "../../project/import/run.ts";
import { importProgress } from "../../project/import/state.ts";

export function ImportProgress() {
  if (!importProgress.value) return null;
  const { label, progress } = importProgress.value;
  if (progress) return <BatchProgress label={label} progress={progress} onCancel={cancelImports} />;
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
