import { useLayoutEffect } from "preact/hooks";
import { ExportButtons } from "../export/export.tsx";
import { PickButton } from "../photos/drop-zone.tsx";
import { type Incoming, isModelFile, usePageDrop } from "../photos/incoming.ts";
import { WeightsProgress } from "../photos/progress.tsx";
import type { OpenModel } from "../player/model.ts";
import { Player } from "../player/player.tsx";
import { Notice } from "../ui/notice.tsx";
import {
  answerOrExplain,
  closeFile,
  fileModel,
  model,
  openModelFiles,
  projectProblem,
  reopened,
  wait,
} from "./state.ts";
import "./use.css";

/** Opens the model among these files, if there is one, and answers the others. */
export async function takeFiles(files: Incoming[]): Promise<void> {
  await reopened;
  await openModelFiles(files.filter(isModelFile));
  const photos = files.filter((file) => !isModelFile(file));
  if (photos.length) await answerOrExplain(photos);
}

function ModelButton({ children, ...props }: { class?: string; children: string }) {
  return (
    <PickButton onFiles={openModelFiles} testId="model-input" accept=".onnx" {...props}>
      {children}
    </PickButton>
  );
}

const WORDS = {
  opening: ["Opening the model…", "This takes a moment."],
  training: ["Your project’s model is on its way", "It opens here as soon as it is trained."],
  stopped: ["Your project’s training has stopped", "Teach says why, and how to go on."],
  none: [
    "Put a model to work",
    "Run it on the camera or on a folder of photos. Let it speak, count, or drive a micro:bit.",
  ],
};

function NoModel() {
  const [title, words] = WORDS[wait.value];
  return (
    <section class="card no-model" data-testid="no-model" data-state={wait.value}>
      <img src="./icon.svg" alt="" width="64" height="64" />
      <h1>{title}</h1>
      <p class="muted">{words}</p>
      {/opening|training/.test(wait.value) && <progress aria-label={title} />}
      <WeightsProgress />
      {projectProblem.value && <Notice tone="error">{projectProblem.value}</Notice>}
      <div class="row">
        <ModelButton class="primary">Open a model file</ModelButton>
        <a class="button" href="#teach">
          {wait.value === "none" ? "Make one in Teach" : "Go to Teach"}
        </a>
      </div>
      <p class="fine">You can also drop an .onnx file from Whisker anywhere on this page.</p>
    </section>
  );
}

function Running({ model }: { model: OpenModel }) {
  const isFile = model === fileModel.value;
  const buttons = (
    <>
      {isFile && (
        <button type="button" class="quiet" data-testid="close-model" onClick={closeFile}>
          Close this file
        </button>
      )}
      <ModelButton>Open a model file</ModelButton>
    </>
  );
  return (
    <Player model={model} origin={isFile ? "From a file" : "Your open project"} buttons={buttons}>
      <section class="card stack" aria-labelledby="share-title">
        <h2 id="share-title">Send it to someone</h2>
        <p class="muted">
          The web page is one file, with these actions and no training photo. It works offline.
        </p>
        <ExportButtons name={model.name} model={() => ({ ...model, type: "file" })} />
      </section>
    </Player>
  );
}

export function UseView() {
  usePageDrop(takeFiles);
  // Teach links here by this address, to show its own model even if a file is open.
  useLayoutEffect(() => {
    if (location.hash !== "#use/project") return;
    closeFile();
    // A reload must not close a file that is opened later.
    history.replaceState(null, "", "#use");
  }, []);
  return model.value ? <Running model={model.value} /> : <NoModel />;
}
