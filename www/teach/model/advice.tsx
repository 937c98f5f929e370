import { listed } from "../../../library/text/format.ts";
import { importProgress } from "../../project/import/state.ts";
import { isLabelling } from "../../project/pile.ts";
import { classes, pile } from "../../project/store.ts";
import { Notice } from "../../ui/notice.tsx";
import { canTrain, taughtClasses, trainingCounts } from "./task.ts";

const namesWith = (photos: number) =>
  classes.value
    .filter(({ id }) => (trainingCounts.value.get(id) ?? 0) === photos)
    .map(({ name }) => name);

const have = (names: string[]) => `${listed(names)} ${names.length === 1 ? "has" : "have"}`;

function whatIsMissing(): string {
  if (importProgress.value) return "Training starts by itself once the photos are in.";
  if (pile.value.length > 0)
    return "Label a photo of each of two classes, and training starts by itself.";
  const [only] = taughtClasses.value;
  return only
    ? `Only “${only.name}” has photos to learn from. Add some to a second class, so that there is something to tell it apart from.`
    : "Add photos to two classes, and training starts by itself. Ten varied photos of each is a good start.";
}

/** Why there is no model yet, or which classes it cannot do justice to. */
export function Advice() {
  const [empty, single] = [namesWith(0), namesWith(1)];
  if (!canTrain.value) {
    return (
      <p class="placeholder muted" data-testid="advice">
        {whatIsMissing()}
      </p>
    );
  }
  if (importProgress.value || isLabelling.value || empty.length + single.length === 0) return null;
  return (
    <Notice tone="warning" testId="advice">
      {empty.length > 0 && (
        <p>{have(empty)} no photos to learn from, so the model never gives that answer.</p>
      )}
      {single.length > 0 && (
        <p>
          {have(single)} only one photo. The model learns from it, but none is left to test with.
          Add a few different ones.
        </p>
      )}
    </Notice>
  );
}
