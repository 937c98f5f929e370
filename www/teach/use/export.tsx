import { ExportButtons, type ExportedModel } from "../../export/export.tsx";
import { projectName } from "../../project/store.ts";
import { exportable } from "../model/exported.ts";

function exported(): ExportedModel {
  if (!exportable.value) throw new Error("The model is still training.");
  return exportable.value;
}

export function Export() {
  return (
    <>
      <h3>Take it with you</h3>
      <ExportButtons name={projectName.value} model={exported} disabled={!exportable.value} />
    </>
  );
}
