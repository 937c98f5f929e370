import type { Entry } from "../../../library/import/entry.ts";
import {
  checkManifest,
  damaged,
  type Fields,
  type Manifest,
} from "../../../library/import/manifest.ts";
import { breather, progressPacer, type Watching } from "../../../library/workers/pace.ts";
import { byId, type Photo } from "../contents.ts";
import { RECIPES, remember } from "../feature-cache.ts";
import { hashOf, newId } from "../ids.ts";
import type { Project } from "../store.ts";

/** Files read at once, so that waiting on the disk overlaps. */
const AT_ONCE = 8;
/** Far above any stored copy. A larger file fails its hash without being read. */
const MAX_COPY_BYTES = 2 ** 22;

type Find = (file: string) => Entry;

async function readFeatures({ kind, features }: Manifest, photos: Photo[], find: Find) {
  if (features?.recipe !== RECIPES[kind]) return;
  const entry = find(features.file);
  const rowBytes = features.length * Float32Array.BYTES_PER_ELEMENT;
  if (entry.size !== photos.length * rowBytes) throw damaged("its features do not fit its photos");
  const table = await entry.bytes();
  const breathe = breather();
  for (const [row, photo] of photos.entries()) {
    // A buffer of its own: storing a view would store the whole table with it.
    const values = new Float32Array(table.slice(row * rowBytes, (row + 1) * rowBytes).buffer);
    if (!values.every(Number.isFinite)) throw damaged("its features are not all numbers");
    remember(photo, kind, values);
    await breathe();
  }
}

/** Reads and checks the whole of a project file, whose paths are relative to its manifest. */
export async function readProjectFile(
  json: Fields,
  entries: Entry[],
  options: Watching = {},
): Promise<Project> {
  const manifest = checkManifest(json);
  // Unpacking and packing again on a Mac turns names into NFD.
  const byPath = new Map(entries.map((entry) => [entry.path.normalize(), entry]));
  const find: Find = (file) => {
    const entry = byPath.get(file.normalize());
    if (!entry) throw damaged(`“${file}” is missing`);
    return entry;
  };
  const classes = manifest.classes.map((each, order) => ({ ...each, id: newId(), order }));
  const listed = classes.flatMap(({ id: classId, photos }) =>
    photos.map(({ file, ...photo }) => ({ file, entry: find(file), photo: { ...photo, classId } })),
  );
  const photos: Photo[] = [];
  const isShown = progressPacer();
  const breathe = breather();
  while (photos.length < listed.length) {
    options.signal?.throwIfAborted();
    const start = photos.length;
    if (isShown({ done: start })) options.onProgress?.({ done: start, total: listed.length });
    const reads = listed.slice(start, start + AT_ONCE).map(async ({ file, entry, photo }, at) => {
      await breathe();
      const bytes = entry.size <= MAX_COPY_BYTES ? await entry.bytes() : new Uint8Array();
      if (hashOf(bytes) !== photo.id) throw damaged(`“${file}” is not the photo that was saved`);
      return { ...photo, order: start + at, copy: new Blob([bytes], { type: "image/jpeg" }) };
    });
    photos.push(...(await Promise.all(reads)));
  }
  await readFeatures(manifest, photos, find);
  return {
    id: newId(),
    name: manifest.name,
    kind: manifest.kind,
    classes: byId(classes.map(({ id, name, order }) => ({ id, name, order }))),
    photos: byId(photos),
  };
}
