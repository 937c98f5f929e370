import { FORMAT, MANIFEST, type Manifest, VERSION } from "../../../library/import/manifest.ts";
import { writeZip } from "../../../library/import/zip/write.ts";
import { safeFileName, splitExtension, uniqueNames } from "../../../library/text/file-names.ts";
import { breather, type Watching } from "../../../library/workers/pace.ts";
import { byClass, inOrder, type Photo } from "../contents.ts";
import { cached, RECIPES } from "../feature-cache.ts";
import type { Project } from "../store.ts";

const FEATURES = "features.f32";
const ROWS_AT_ONCE = 256;

export const projectFileName = ({ name }: Project): string => `${safeFileName(name)}.whisker.zip`;

/** Pixels are quick to compute and larger than the photos, so only a network's are filed. */
function featureRows({ kind }: Project, photos: Photo[]): Float32Array<ArrayBuffer>[] {
  const rows = photos.flatMap((photo) => (cached(photo, kind) as Float32Array<ArrayBuffer>) ?? []);
  return kind !== "pixels" && rows.length === photos.length ? rows : [];
}

export async function writeProjectFile(project: Project, options: Watching = {}): Promise<Blob> {
  const unique = uniqueNames();
  const breathe = breather();
  for (const reserved of [MANIFEST, FEATURES]) unique(reserved);
  const grouped = byClass(inOrder(project.photos));
  const { name, kind } = project;
  const manifest: Manifest = { format: FORMAT, version: VERSION, name, kind, classes: [] };
  const files: { path: string; content: Blob }[] = [];
  const filed: Photo[] = [];
  for (const each of inOrder(project.classes)) {
    const folder = unique(safeFileName(each.name));
    const photos = [];
    for (const photo of grouped.get(each.id) ?? []) {
      const file = unique(`${folder}/${safeFileName(`${splitExtension(photo.name)[0]}.jpg`)}`);
      photos.push({ id: photo.id, file, name: photo.name, heldOut: photo.heldOut });
      files.push({ path: file, content: photo.copy });
      filed.push(photo);
      await breathe();
    }
    manifest.classes.push({ name: each.name, photos });
  }
  const rows = featureRows(project, filed);
  if (rows[0]) {
    manifest.features = { file: FEATURES, recipe: RECIPES[kind], length: rows[0].length };
    const parts = [];
    for (let row = 0; row < rows.length; row += ROWS_AT_ONCE) {
      parts.push(new Blob(rows.slice(row, row + ROWS_AT_ONCE)));
      await breathe();
    }
    files.push({ path: FEATURES, content: new Blob(parts) });
  }
  files.unshift({ path: MANIFEST, content: new Blob([JSON.stringify(manifest, null, 2)]) });
  return writeZip(files, options);
}
