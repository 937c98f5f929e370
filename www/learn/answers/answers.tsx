import { signal, useSignal } from "@preact/signals";
import { isPhotoName, withoutHiddenFiles } from "../../../library/import/file-kinds.ts";
import type { Pixels } from "../../../library/photos/types.ts";
import { NOT_LOADED } from "../../../library/workers/connection.ts";
import { DropZone } from "../../photos/drop-zone.tsx";
import { type Incoming, usePageDrop } from "../../photos/incoming.ts";
import { whileBusy } from "../../status.ts";
import { Notice } from "../../ui/notice.tsx";
import { showToast } from "../../ui/toast.ts";
import { classOf, fewPhotos, lessonData, photoOf, question } from "../data.ts";
import { offerDataFiles } from "../data-files.ts";
import { handedIn, isHomework } from "../ideas/homework/hand-in.ts";
import { isArchive, ownFiles } from "../own/request.tsx";
import { SetPhoto } from "../set-photo.tsx";
import { FEATURE_NAMES } from "../types.ts";
import "./answers.css";
import { entries, warning } from "./store.ts";

const loaded = signal<typeof import("./loaded.ts") | undefined>();

async function load() {
  try {
    loaded.value ??= await import("./loaded.ts");
  } catch {
    showToast({ tone: "error", text: NOT_LOADED });
  }
  return loaded.value;
}

async function onFiles(incoming: Incoming[]): Promise<void> {
  const wanted = withoutHiddenFiles(incoming);
  if (!wanted.length) showToast({ tone: "warning", text: "That folder has no photos in it." });
  // A folder that happens to hold an archive is still a folder of photos to answer.
  if (wanted.length && wanted.every(({ file }) => isArchive(file))) {
    ownFiles.value = wanted;
    return;
  }
  // Looking into thousands of photos for a data set would hold up the first answer by seconds.
  const others = wanted.map(({ file }) => file).filter((file) => !isPhotoName(file.name));
  const notData = new Set(await offerDataFiles(others));
  const homework = wanted.find(({ file }) => isHomework(file))?.file;
  if (homework) handedIn.value = homework;
  const questions = wanted.flatMap(({ file, path }) =>
    file !== homework && (isPhotoName(file.name) || notData.has(file))
      ? { path, source: file }
      : [],
  );
  if (questions.length) await (await load())?.answer(questions);
}

let snapshots = 0;

async function onSnapshot(source: Pixels): Promise<void> {
  await loaded.value?.answer([{ path: `Camera photo ${++snapshots}`, source }]);
}

async function warmUp(): Promise<void> {
  (await load())?.warmUp();
}

/** A few photos that neither model has learnt from, to try with one tap. */
function Samples() {
  const data = lessonData.value;
  if (!data) return null;
  const ask = (index: number) =>
    whileBusy(async () => {
      const path = `Test photo ${index} (${classOf(data, "test", index)})`;
      await (await load())?.answer([{ path, source: photoOf(data, "test", index) }]);
    });
  return (
    <div>
      <p class="fine" id="samples-title">
        Or tap a photo that it has never seen.
      </p>
      <ul class="thumbnails samples" aria-labelledby="samples-title">
        {fewPhotos(data, "test", 2).map((index) => (
          <li key={index}>
            <button
              type="button"
              class="thumbnail"
              data-testid="sample"
              data-once
              onClick={() => ask(index)}
            >
              <SetPhoto data={data} split="test" index={index} />
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function Answers() {
  usePageDrop(onFiles);
  const usesCamera = useSignal(false);
  const { Results, Snapshot } = loaded.value ?? {};
  const toggleCamera = () => {
    usesCamera.value = !usesCamera.value;
    void whileBusy(load);
  };
  return (
    <section
      class="card stack answers"
      aria-labelledby="answers-title"
      onFocusIn={warmUp}
      onDragEnter={warmUp}
    >
      <h2 id="answers-title">Try your own photo</h2>
      {usesCamera.value && Snapshot ? (
        <Snapshot onPhoto={onSnapshot} onClose={toggleCamera} />
      ) : (
        <DropZone onFiles={onFiles} testId="photo-input" title="Drop or paste photos here">
          <button type="button" data-testid="open-camera" onClick={toggleCamera}>
            Camera
          </button>
        </DropZone>
      )}
      <Samples />
      {warning.value && (
        <Notice tone="warning" testId="answers-warning">
          {warning.value}
        </Notice>
      )}
      {Results && <Results />}
      <Introduction />
    </section>
  );
}

function Introduction() {
  if (entries.value.length) return null;
  return (
    <>
      <p class="muted">
        {question.value} Two models answer side by side, with no need to train first.
      </p>
      <dl class="contestants">
        <div>
          <dt>{FEATURE_NAMES.pixels}</dt>
          <dd class="fine">
            The lesson’s model. It weighs the colour of each dot, so it is often wrong.
          </dd>
        </div>
        <div>
          <dt>{FEATURE_NAMES.fast}</dt>
          <dd class="fine">
            The same regression, on the shapes and textures that a ready-made network finds.
          </dd>
        </div>
      </dl>
    </>
  );
}
