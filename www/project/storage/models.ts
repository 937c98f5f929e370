// A project's last model, kept so that reopening a large project need not train it again.
import { database } from "./database.ts";
import { cameFromDisk } from "./read.ts";

/** The model that was stored under this very fingerprint, if any. */
export async function loadModel<Model>(project: string, fingerprint: string) {
  if (!cameFromDisk(project)) return undefined;
  const record = await (await database()).get("models", project);
  return record?.fingerprint === fingerprint ? (record.model as Model) : undefined;
}

export async function storeModel(project: string, fingerprint: string, model: unknown) {
  const transaction = (await database()).transaction(["projects", "models"], "readwrite");
  const write = async () => {
    if (!(await transaction.objectStore("projects").count(project))) return;
    await transaction.objectStore("models").put({ project, fingerprint, model });
  };
  await Promise.all([write(), transaction.done]);
}
