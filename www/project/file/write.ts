import {
  type FiledPhoto,
  FORMAT,
  MANIFEST,
  type Manifest,
  VERSION,
} from "../../../library/import/manifest.ts";
import { writeZip } from "../../../library/import/zip/write.ts";
import { safeFileName, splitExtension, uniqueNames } from "../../../library/text/file-names.ts";
import { kindsOf } from "../../../library/training/choice.ts";
import { timeSlicer, type Watching } from "../../../library/workers/pace.ts";
import { byClass, inOrder, type Photo } from "../contents.ts";
import { measured, recipeOf } from "../feature-cache.ts";
import type { FeatureKind, Project } from "../store.ts";

const FEATURES = "features.f32";
const PILE = "unlabelled";
const ROWS_AT_ONCE = 256;

export const projectFileName = ({ name }: Project): string => `${safeFileName(name)}.whisker.zip`;

/** Pixels are quick to compute and larger than the photos, so only a network's are filed. */
function featureRows(kind: FeatureKind, photos: Photo[]): Float32Array<ArrayBuffer>[] {
  const rows = photos.flatMap(
    (photo) => (measured(photo)[kind] as Float32Array<ArrayBuffer>) ?? [],
  );
  return kind !== "pixels" && rows.length === photos.length ? rows : [];
}

/** Systems keep their own files in folders such as `__MACOSX` and `@eaDir`, and tools drop those. */
const folderName = (className: string) => safeFileName(className.replace(/^(__|@).*/, "($&)"));

export async function writeProjectFile(project: Project, options: Watching = {}): Promise<Blob> {
  const unique = uniqueNames();
  const yieldIfDue = timeSlicer();
  for (const reserved of [MANIFEST, FEATURES]) unique(reserved);
  const grouped = byClass(inOrder(project.photos));
  const files: { path: string; content: Blob }[] = [];
  const filed: Photo[] = [];
  async function fileAll(folder: string, classId: string | undefined) {
    const listed: FiledPhoto[] = [];
    for (const photo of grouped.get(classId) ?? []) {
      const { classId: _classId, order: _order, copy, ...fields } = photo;
      const file = unique(`${folder}/${safeFileName(`${splitExtension(photo.name)[0]}.jpg`)}`);
      listed.push({ ...fields, file });
      files.push({ path: file, content: copy });
      filed.push(photo);
      await yieldIfDue();
    }
    return listed;
  }
  const classes = [];
  for (const { id, name, needsSpotChecks } of inOrder(project.classes)) {
    classes.push({ name, needsSpotChecks, photos: await fileAll(unique(folderName(name)), id) });
  }
  const unlabelled = await fileAll(unique(PILE), undefined);
  const { name, kind, accuracy } = project;
  const manifest: Manifest = {
    format: FORMAT,
    version: VERSION,
    name,
    kind,
    accuracy,
    classes,
    unlabelled,
  };
  const [firstKind] = kindsOf(kind);
  const rows = featureRows(firstKind, filed);
  if (rows[0]) {
    manifest.features = {
      file: FEATURES,
      recipe: recipeOf(firstKind),
      length: rows[0].length,
    };
    const parts = [];
    for (let row = 0; row < rows.length; row += ROWS_AT_ONCE) {
      parts.push(new Blob(rows.slice(row, row + ROWS_AT_ONCE)));
      await yieldIfDue();
    }
    files.push({ path: FEATURES, content: new Blob(parts) });
  }
  files.unshift({ path: MANIFEST, content: new Blob([JSON.stringify(manifest, null, 2)]) });
  return writeZip(files, options);
}
