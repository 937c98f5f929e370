import { readFileSync } from "node:fs";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader } from "@zip.js/zip.js";

/** The photos of a zip that has class folders, or that names them as Teachable Machine does. */
export async function labelledPhotosIn(file) {
  const zip = new ZipReader(new Uint8ArrayReader(readFileSync(file)), { useWebWorkers: false });
  const photos = [];
  for (const entry of await zip.getEntries()) {
    const path = entry.filename;
    if (path.endsWith(".json")) continue;
    const photo = await entry.getData(new Uint8ArrayWriter());
    photos.push({
      photo,
      path,
      label: path.split(/\/|-!-/).at(-2),
      heldOut: path.startsWith("test/"),
    });
  }
  return photos;
}
