import { writeZip } from "../../library/import/zip/write.ts";
import type { LessonModel } from "./types.ts";

/** NumPy's format 1.0: a magic string, the header's length, the header, then the values. */
function npy(values: Float64Array, shape: string): Blob {
  const header = `${`{'descr': '<f8', 'fortran_order': False, 'shape': ${shape}}`.padEnd(117)}\n`;
  const versionAndLength = Uint8Array.of(1, 0, header.length, 0);
  return new Blob([Uint8Array.of(0x93), "NUMPY", versionAndLength, header, values.slice()]);
}

/** w as a column and b as a scalar, as the course has them. */
export function npzFile({ w, b }: LessonModel): Promise<Blob> {
  return writeZip([
    { path: "w.npy", content: npy(w, `(${w.length}, 1)`) },
    { path: "b.npy", content: npy(Float64Array.of(b), "()") },
  ]);
}
