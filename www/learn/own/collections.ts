// Labelled photos that the lesson can take two classes from: a Teach project, or dropped files.
import { examine } from "../../../library/import/examine.ts";
import { mayBePhoto } from "../../../library/import/file-kinds.ts";
import type { Planned } from "../../../library/import/plan.ts";
import { openProjectFile } from "../../../library/import/project-file.ts";
import type { GivenFile } from "../../../library/import/source-file.ts";
import { inOrder } from "../../project/contents.ts";
import { database, inTime } from "../../project/storage/database.ts";
import { loadProject } from "../../project/storage/read.ts";
import { project as openProject, type Project } from "../../project/store.ts";

export type Candidate = Pick<Planned, "className" | "heldOut" | "recording" | "source">;

export interface Collection {
  title: string;
  /** The photos of each class that has two or more, in their order. */
  classes: Map<string, Candidate[]>;
}

function collect(title: string, photos: Candidate[]): Collection {
  const classes: Collection["classes"] = new Map();
  for (const photo of photos) {
    if (photo.className === undefined) continue;
    const name = photo.className || "Unnamed";
    if (!classes.get(name)?.push(photo)) classes.set(name, [photo]);
  }
  return { title, classes: new Map([...classes].filter(([, { length }]) => length > 1)) };
}

const collectProject = ({ name, classes, photos }: Project) =>
  collect(
    name,
    inOrder(photos).map((photo) => ({
      ...photo,
      className: photo.classId && classes.get(photo.classId)?.name,
      source: () => photo.copy,
    })),
  );

export interface Offer {
  id: string;
  name: string;
  open(): Promise<Collection>;
}

/** Teach's projects that have two classes or more. The open one may not be on disk yet. */
export async function projectsOnOffer(): Promise<Offer[]> {
  const open = openProject.peek();
  // Where a browser blocks storage, nothing was stored.
  const stored = await inTime(database().then((each) => each.getAll("projects"))).catch(() => []);
  const others = stored
    .filter(({ id, classes, deletedAt }) => id !== open.id && classes.length > 1 && !deletedAt)
    .sort((a, b) => b.savedAt - a.savedAt)
    .map(({ id, name }) => ({
      id,
      name,
      open: async () => collectProject((await loadProject(id)).project),
    }));
  const first = { id: open.id, name: open.name, open: async () => collectProject(open) };
  return open.classes.size > 1 ? [first, ...others] : others;
}

/** One collection for each way of reading the files, best first. */
export async function collectFiles(files: GivenFile[]): Promise<Collection[]> {
  const { title, refused, project, readings, question } = await examine(files);
  if (project) {
    const { name, photos } = openProjectFile(project.manifest, project.files);
    return [
      collect(
        name,
        photos.map((photo) => ({ ...photo, source: photo.readCopy })),
      ),
    ];
  }
  if (!readings.length) throw new Error(refused[0]?.reason ?? "There are no photos in it.");
  return readings.slice(0, question ? undefined : 1).map(({ description, photos }) =>
    collect(
      question ? description : title,
      photos.filter(({ path }) => mayBePhoto(path)),
    ),
  );
}
