import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { messageOf } from "../../library/text/format.ts";
import { notLoaded } from "../../library/workers/connection.ts";
import { whileBusy } from "../status.ts";
import { download } from "../ui/download.ts";
import { Notice } from "../ui/notice.tsx";
import { type ExportedModel, fileStem } from "./types.ts";

export type { ExportedModel };

interface Props {
  /** What the files are called, without the extension. */
  name: string;
  /** Asked for at each click, so that the export is of the newest model. */
  model: () => ExportedModel | Promise<ExportedModel>;
  /** Also offer w and b for NumPy, which only the Learn model has. */
  lesson?: boolean;
  disabled?: boolean;
}

/** The buttons that take a model out of the page. All the rest loads at the first click. */
export function ExportButtons({ name, model, lesson, disabled }: Props) {
  const working = useSignal(false);
  const problem = useSignal<string | undefined>();
  const guide = useSignal<ComponentChildren>();
  const stem = fileStem(name);

  const button = (testId: string, label: string, work: (now: ExportedModel) => Promise<void>) => {
    const start = () =>
      whileBusy(async () => {
        if (working.peek()) return;
        working.value = true;
        problem.value = undefined;
        try {
          await work(await model());
        } catch (error) {
          problem.value = messageOf(error);
        }
        working.value = false;
      });
    return (
      <button type="button" data-testid={testId} disabled={disabled} onClick={start}>
        {label}
      </button>
    );
  };

  async function saveOnnx(now: ExportedModel) {
    const { onnxFile } = await import("./onnx.ts").catch(notLoaded);
    download(`${stem}.onnx`, await onnxFile(now));
  }

  async function saveNpz(now: ExportedModel) {
    const { npzFile } = await import("./npz.ts").catch(notLoaded);
    if (now.type === "lesson") download(`${stem}.npz`, await npzFile(now));
  }

  async function openGuide(now: ExportedModel) {
    const { Guide } = await import("./guide.tsx").catch(notLoaded);
    guide.value = <Guide model={now} stem={stem} onClose={() => (guide.value = undefined)} />;
  }

  return (
    <div class="stack">
      <div class="row" aria-busy={working.value}>
        {button("export-onnx", "Download model (.onnx)", saveOnnx)}
        {lesson && button("export-npz", "w and b (.npz)", saveNpz)}
        {button("export-guide", "How to use it", openGuide)}
      </div>
      {problem.value && (
        <Notice tone="error" testId="export-problem" onDismiss={() => (problem.value = undefined)}>
          The export failed. {problem.value}
        </Notice>
      )}
      {guide.value}
    </div>
  );
}
