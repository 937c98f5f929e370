import { ExportButtons, type ExportedModel } from "../../export/export.tsx";
import { projectName } from "../../project/store.ts";
import { nameOf } from "../model/names.ts";
import { model } from "../model/state.ts";

function exported(): ExportedModel {
  if (!model.value) throw new Error("The model is still training.");
  const { task, bytes, kinds } = model.value;
  const labels = task.classIds.map((_, label) => nameOf(task, label));
  return { type: "classifier", kinds, labels, model: bytes };
}

export function Export() {
  return (
    <>
      <h3>Take it with you</h3>
      <ExportButtons name={projectName.value} model={exported} disabled={!model.value} />
    </>
  );
}
