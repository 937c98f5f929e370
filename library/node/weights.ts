import { once } from "node:events";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { NETWORKS, type NetworkName } from "../networks.ts";
import { checked, downloadPinned, readPinned, writeWhole } from "./download.ts";
import { announce, report, SetupError } from "./setup.ts";

/** Finds the file by its size, so that its name and its place under `folder` do not matter. */
async function findSource(folder: string, name: NetworkName): Promise<string> {
  const { repository, bytes } = NETWORKS[name].source;
  const paths = await readdir(folder, { recursive: true }).catch((error: NodeJS.ErrnoException) => {
    throw new SetupError(`Cannot read the WHISKER_WEIGHTS folder ${folder} (${error.code}).`);
  });
  for (const path of paths.filter((each) => /\.safetensors$/i.test(each))) {
    const found = await stat(join(folder, path)).catch(() => undefined);
    if (found?.size === bytes) return join(folder, path);
  }
  throw new SetupError(
    `${folder} does not hold the whole model.safetensors of ${repository} (${bytes} bytes).`,
  );
}

/** A network's published weights: from the folder `WHISKER_WEIGHTS`, else from the hub. */
export async function sourceWeights(name: NetworkName): Promise<Buffer> {
  const { title, source } = NETWORKS[name];
  const pin = { name: title, sha256: source.sha256 };
  const folder = process.env.WHISKER_WEIGHTS;
  if (folder) return readPinned(await findSource(folder, name), pin);
  const hub = process.env.HF_ENDPOINT || "https://huggingface.co";
  const url = `${hub}/${source.repository}/resolve/${source.revision}/model.safetensors`;
  return downloadPinned([url], pin);
}

/** Leaves a network's served file in `folder`/weights, unless it is there and whole. */
export async function prepareWeights(folder: string, name: NetworkName): Promise<void> {
  const { title, served } = NETWORKS[name];
  const path = join(folder, "weights", served.file);
  const pin = { name: served.file, sha256: served.sha256 };
  if (await readPinned(path, pin).catch(() => false)) return;

  announce(`Getting ${title} for the ${name} features, once`);
  const workerData = { name, source: await sourceWeights(name) };
  // The program's own options, such as --input-type, would not suit this script.
  const script = new URL("./convert-weights.js", import.meta.url);
  const worker = new Worker(script, { workerData, execArgv: [] });
  const [converted] = await once(worker, "message");
  // Stored features and the cat model rely on these very bytes.
  await writeWhole(path, checked(converted, pin, "The converted network"));
  report(`  The ${name} features are ready.`);
}
