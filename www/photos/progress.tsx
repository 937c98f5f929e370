import { count } from "../../library/text/format.ts";
import "./photos.css";
import type { Progress } from "../../library/photos/types.ts";
import { weightsDownload } from "../../library/photos/weights.ts";

function timeLeft(seconds: number): string {
  if (seconds < 10) return `${Math.ceil(seconds)} s left`;
  if (seconds < 90) return `about ${Math.round(seconds / 5) * 5} s left`;
  return `about ${Math.round(seconds / 60)} min left`;
}

interface Props {
  progress: Progress;
  /** Such as "Reading photos". */
  label: string;
  onCancel?: () => void;
}

export function BatchProgress({ progress: { done, total, secondsLeft }, label, onCancel }: Props) {
  return (
    <div class="batch-progress" data-testid="progress" data-done={done} data-total={total}>
      <p class="fine">
        {label}: {count(done)} of {count(total)}
        {secondsLeft !== undefined && `, ${timeLeft(secondsLeft)}`}
      </p>
      <progress aria-label={label} value={done} max={total} />
      {onCancel && (
        <button type="button" class="small" data-testid="cancel" onClick={onCancel}>
          Cancel
        </button>
      )}
    </div>
  );
}

const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);

export function DownloadProgress(props: {
  label: string;
  loaded: number;
  total: number;
  testId: string;
}) {
  const { label, loaded, total, testId } = props;
  return (
    <div class="batch-progress" data-testid={testId}>
      <p class="fine">
        {label}: {megabytes(loaded)} of {megabytes(total)} MB
      </p>
      <progress aria-label={label} value={loaded} max={total} />
    </div>
  );
}

/** Shows only while a network's weights download. */
export function WeightsProgress() {
  if (!weightsDownload.value) return null;
  const { kind, ...bytes } = weightsDownload.value;
  return (
    <DownloadProgress
      label={`Getting the ${kind} network, once`}
      testId="weights-progress"
      {...bytes}
    />
  );
}
