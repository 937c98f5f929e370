import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { messageOf } from "../../library/text/format.ts";
import { notLoaded } from "../../library/workers/connection.ts";
import { whileBusy } from "../status.ts";
import { download } from "../ui/download.ts";
import { dismissToast, showToast } from "../ui/toast.ts";
import { type ExportedModel, fileStem } from "./types.ts";

export type { ExportedModel };

interface Props {
  /** What the files are called, without the extension. */
  name: string;
  /** Asked for at each click, so that the export is of the newest model. */
  model: () => ExportedModel | Promise<ExportedModel>;
  /** Offer w and b for NumPy, which only the Learn model has, in place of a page and a sketch. */
  lesson?: boolean;
  disabled?: boolean;
}

const PROBLEM = "export-problem";

/** The buttons that take a model out of the page. All the rest loads at the first click. */
export function ExportButtons({ name, model, lesson, disabled }: Props) {
  const working = useSignal<readonly string[]>([]);
  const guide = useSignal<ComponentChildren>();
  const stem = fileStem(name);

  const button = (testId: string, label: string, work: (now: ExportedModel) => Promise<void>) => {
    const start = () =>
      whileBusy(async () => {
        if (working.peek().includes(testId)) return;
        working.value = [...working.peek(), testId];
        dismissToast(PROBLEM);
        try {
          await work(await model());
        } catch (error) {
          const text = `The export failed. ${messageOf(error)}`;
          showToast({ text, tone: "error", topic: PROBLEM, testId: PROBLEM });
        }
        working.value = working.peek().filter((each) => each !== testId);
      });
    const isWorking = working.value.includes(testId);
    return (
      <button
        type="button"
        data-testid={testId}
        disabled={disabled}
        aria-busy={isWorking}
        onClick={start}
      >
        {label}
      </button>
    );
  };

  async function saveOnnx(now: ExportedModel) {
    const { onnxFile } = await import("./onnx.ts").catch(notLoaded);
    download(`${stem}.onnx`, new Blob([await onnxFile(now)]));
  }

  async function saveNpz(now: ExportedModel) {
    const { npzFile } = await import("./npz.ts").catch(notLoaded);
    if (now.type === "lesson") download(`${stem}.npz`, await npzFile(now));
  }

  async function savePage(now: ExportedModel) {
    const { pageFile } = await import("./page.ts").catch(notLoaded);
    download(`${stem}.html`, await pageFile(now, name));
  }

  async function saveSketch(now: ExportedModel) {
    const { sketchFile } = await import("./sketch.ts").catch(notLoaded);
    download(`${stem}-p5.zip`, await sketchFile(now));
  }

  async function saveScript() {
    const { scriptFile } = await import("./engine.ts").catch(notLoaded);
    const { path, content } = await scriptFile();
    download(path, content);
  }

  async function openGuide(now: ExportedModel) {
    const { Guide } = await import("./guide.tsx").catch(notLoaded);
    guide.value = (
      <Guide
        model={now}
        stem={stem}
        scriptButton={button("export-script", "Download the script", saveScript)}
        onClose={() => (guide.value = undefined)}
      />
    );
  }

  return (
    <div class="row">
      {!lesson && button("export-page", "Download as a web page", savePage)}
      {button("export-onnx", "Download model (.onnx)", saveOnnx)}
      {lesson && button("export-npz", "w and b (.npz)", saveNpz)}
      {!lesson && button("export-sketch", "p5.js sketch (.zip)", saveSketch)}
      {button("export-guide", "How to use it", openGuide)}
      {guide.value}
    </div>
  );
}
