import { ExportButtons, type ExportedModel } from "../export/export.tsx";
import { type Run, running } from "./run.ts";
import type { LessonData } from "./types.ts";

/** Offers the run as it stands, once it rests. */
export function Export({ run, data }: { run: Run; data: LessonData }) {
  const { w, b, plan } = run;
  const model = (): ExportedModel => ({
    type: "lesson",
    features: plan.features,
    w,
    b,
    labels: data.classes,
  });
  return (
    <ExportButtons
      name={`whisker-${plan.features}`}
      model={model}
      lesson
      disabled={running.value}
    />
  );
}
