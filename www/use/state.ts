// Which model the Use view runs: a file's, or else the open project's.
import { computed, effect, signal, untracked } from "@preact/signals";
import { fileBytes } from "../../library/photos/file-bytes.ts";
import { messageOf } from "../../library/text/format.ts";
import { notLoaded } from "../../library/workers/connection.ts";
import { onnxFile } from "../export/onnx.ts";
import type { Incoming } from "../photos/incoming.ts";
import { addPhotos } from "../player/answers.ts";
import { type ModelSource, type OpenModel, openModel } from "../player/model.ts";
import { view } from "../route.ts";
import { whileBusy } from "../status.ts";
import { dismissToast, showToast } from "../ui/toast.ts";
import { forgetFile, hasRememberedFile, recallFile, rememberFile } from "./remembered.ts";

export const fileModel = signal<OpenModel | undefined>();
const projectModel = signal<(OpenModel & { projectId: string; source: object }) | undefined>();
const project = signal<typeof import("./project.ts") | undefined>();
/** How many files are being opened. */
const opening = signal(0);
export const projectProblem = signal<string | undefined>();

const wantsProject = computed(() => view.value === "use" && !fileModel.value && !opening.value);

/** While the project's model is improved or renamed the last one answers, but no other project's. */
const ofOpenProject = computed(() =>
  projectModel.value?.projectId === project.value?.projectId.value ? projectModel.value : undefined,
);

export const model = computed<OpenModel | undefined>(() => fileModel.value ?? ofOpenProject.value);

/** Why there is no model yet. */
export const wait = computed(() => {
  if (opening.value) return "opening";
  if (projectProblem.value) return "none";
  if (!project.value || project.value.loading.value) return "opening";
  const stage = project.value.stage.value;
  if (stage === "untrained") return "none";
  return stage === "stopped" ? "stopped" : "training";
});

/** Workers keep a model until it is replaced. */
for (const held of [fileModel, projectModel])
  effect(() => {
    const pooled = held.value?.pooled;
    return () => pooled?.free();
  });

const PROBLEM = "model-problem";
/** Stands for the file that was last asked for. */
let newest: object | undefined;

/** Gives the model, unless the user has closed it or asked for another meanwhile. */
async function openFile(request: object, read: () => Promise<ModelSource>) {
  newest = request;
  opening.value++;
  try {
    const opened = await openModel(await read());
    if (newest !== request) return void opened.pooled.free();
    fileModel.value = opened;
    return opened;
  } finally {
    opening.value--;
  }
}

export function closeFile(): void {
  newest = fileModel.value = undefined;
  forgetFile();
}

async function openGiven(given: Incoming): Promise<void> {
  const name = given.file.name.replace(/\.onnx$/i, "");
  const read = async () => ({ name, file: await fileBytes(given.file) });
  const opened = await openFile(given, read).catch((error) =>
    refuse(given, `did not open. ${messageOf(error)}`),
  );
  if (!opened) return;
  whileBusy(() => rememberFile(opened)).catch(() => {
    const text = "This browser will not store the model, so open it again after a reload.";
    showToast({ text, tone: "warning" });
  });
}

function reopenFile(): Promise<unknown> {
  const request = {};
  const read = async () => (await recallFile()) ?? Promise.reject(new Error("It was not kept."));
  return openFile(request, read).catch((error) => {
    if (newest !== request) return;
    const text = `The model file that was open here did not open again. ${messageOf(error)}`;
    showToast({ text, tone: "error", topic: PROBLEM, testId: "problem" });
    forgetFile();
  });
}

/** Settles once the file from before a reload is open again. */
export const reopened = hasRememberedFile() && whileBusy(reopenFile);

function refuse({ path }: Incoming, reason: string): void {
  const text = `“${path}” ${reason}`;
  showToast({ text, tone: "error", topic: PROBLEM, testId: "problem", file: path });
}

/** Opens the first file as the model. A file that is refused leaves the model as it was. */
export async function openModelFiles([first, second]: Incoming[]): Promise<void> {
  if (!first) return;
  dismissToast(PROBLEM);
  await openGiven(first);
  if (second && newest === first)
    showToast({ text: `Use runs one model at a time, so only “${first.path}” was opened.` });
}

export function answerOrExplain(photos: Incoming[]): unknown {
  if (model.value) return addPhotos(photos, model.value);
  for (const photo of photos.slice(0, 1))
    refuse(photo, "needs a model first. Open an .onnx file, or make a model in Teach.");
}

function workOnProject(work: () => Promise<void>): void {
  projectProblem.value = undefined;
  void whileBusy(work).catch((error) => {
    projectProblem.value = `Your project’s model did not open. ${messageOf(error)}`;
  });
}

effect(() => {
  if (!wantsProject.value) return;
  if (!project.value)
    return workOnProject(async () => {
      project.value = await import("./project.ts").catch(notLoaded);
    });
  const { exportable, projectId, projectName } = project.value;
  const [source, name, id] = [exportable.value, projectName.value, projectId.value];
  const last = projectModel.peek();
  if (!source || (source === last?.source && name === last.name)) return;
  let isOvertaken = false;
  untracked(() =>
    workOnProject(async () => {
      const file = await onnxFile(source);
      const opened = await openModel({ name, file, classIds: source.classIds });
      if (isOvertaken) opened.pooled.free();
      else projectModel.value = { ...opened, projectId: id, source };
    }),
  );
  return () => {
    isOvertaken = true;
  };
});

// Once the project has been edited, its earlier model must not pass for the new one.
effect(() => {
  if (project.value && !project.value.exportable.value) projectModel.value = undefined;
});
