// A p5.js webcam sketch that runs from disk, with no network.
import p5Url from "p5/lib/p5.min.js?url";
import p5Licence from "p5/license.txt?raw";
import { writeZip } from "../../library/import/zip/write.ts";
import { NOTICES_URL, scriptFile, siteFile } from "./engine.ts";
import { onnxFileToShare } from "./onnx.ts";
import page from "./sketch/index.txt?raw";
import readMe from "./sketch/read-me.txt?raw";
import sketch from "./sketch/sketch.txt?raw";
import type { ExportedModel } from "./types.ts";

function dataAddress(file: Blob): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(file);
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
  });
}

export async function sketchFile(model: ExportedModel): Promise<Blob> {
  const address = await dataAddress(new Blob([await onnxFileToShare(model)]));
  const files = {
    "index.html": page,
    "sketch.js": sketch,
    // A page on disk may run a script that lies beside it, but may not read a file.
    "model.js": `const MODEL = "${address}";\n`,
    "p5.min.js": await siteFile(p5Url),
    "README.txt": readMe,
    "licences/p5.txt": p5Licence,
    "licences/notices.txt": await siteFile(NOTICES_URL),
  };
  return writeZip([
    ...Object.entries(files).map(([path, content]) => ({ path, content: new Blob([content]) })),
    await scriptFile(),
  ]);
}
