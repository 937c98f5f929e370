import { projectFileName, writeProjectFile } from "../../project/file/write.ts";
import { project } from "../../project/store.ts";
import { Packing } from "../parts/packing.tsx";

export const packing = new Packing();

/** Files the project as it is at this moment, whether or not it could be stored. */
export function downloadProject(): Promise<void> {
  const snapshot = project.peek();
  return packing.start(projectFileName(snapshot), (watching) =>
    writeProjectFile(snapshot, watching),
  );
}
