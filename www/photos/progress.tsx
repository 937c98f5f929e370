import { count, timeLeft } from "../../library/text/format.ts";
import "./photos.css";
import { signal } from "@preact/signals";
import type { Progress } from "../../library/photos/types.ts";
import { type Download, watchDownloads } from "../../library/photos/weights.ts";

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

const weightsDownload = signal<Download | undefined>();
watchDownloads((download) => {
  weightsDownload.value = download;
});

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
