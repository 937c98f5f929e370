import { PickButton } from "../photos/drop-zone.tsx";
import type { Incoming } from "../photos/incoming.ts";
import { DownloadProgress } from "../photos/progress.tsx";
import { Notice } from "../ui/notice.tsx";
import {
  forgetDroppedSet,
  lessonData,
  retryLessonData,
  setDownload,
  setName,
  setProblems,
  usingDropped,
} from "./data.ts";
import { takeAsData } from "./data-files.ts";
import { ownFiles } from "./own/request.tsx";
import type { LessonData } from "./types.ts";

const pick = (incoming: Incoming[]) => takeAsData(incoming.map(({ file }) => file));

function describe({ id }: LessonData): string {
  if (id === "course") return "This is the course set, from deeplearning.ai.";
  if (id !== "drawn") return "These are your own photos. They stay in this browser.";
  return "This is the drawn set. For the course’s real photos, drop train_catvnoncat.h5 and test_catvnoncat.h5 on this page.";
}

/** Says which set is in use, and how to change it. */
export function DataSource({ data }: { data: LessonData }) {
  return (
    <div class="data-source" data-testid="data-set" data-name={data.id}>
      <p class="fine">{describe(data)}</p>
      <div class="row">
        <button
          type="button"
          class="small"
          data-testid="own-photos"
          onClick={() => (ownFiles.value = [])}
        >
          Use your own photos
        </button>
        <PickButton class="small" accept=".h5,.hdf5" testId="data-input" onFiles={pick}>
          Use .h5 files
        </PickButton>
        {usingDropped.value && (
          <button type="button" class="small" data-testid="forget-data" onClick={forgetDroppedSet}>
            Forget my files
          </button>
        )}
      </div>
    </div>
  );
}

export function SetProgress() {
  if (!setDownload.value) return null;
  return (
    <DownloadProgress label="Getting the photos" testId="set-progress" {...setDownload.value} />
  );
}

/** Says why the lesson is not on the set that was meant, and which stands in. */
export function SetProblems() {
  const data = lessonData.value;
  return setProblems.value.map(({ file, message }) => (
    <Notice key={file} tone="error">
      <div class="row">
        <span data-testid="problem" data-file={file}>
          <b>{file}</b>: {message} {data && `Meanwhile the lesson runs on ${setName(data.id)}.`}
        </span>
        {data && (
          <button type="button" class="small" data-testid="retry-data" onClick={retryLessonData}>
            Try again
          </button>
        )}
      </div>
    </Notice>
  ));
}
