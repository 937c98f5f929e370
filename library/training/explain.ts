// Why a model gave an answer.
import { isNetwork, NETWORKS } from "../networks.ts";
import { extractorOf } from "../photos/extractors.ts";
import { withPhoto } from "../photos/read.ts";
import type { FeatureKind, PhotoSource } from "../photos/types.ts";
import { submit } from "../workers/pool.ts";
import type { Head } from "./ask.ts";
import { type Features, inChunks } from "./task.ts";

/** A square map, from 0 to 1, of where a photo speaks for a class. Raw pixels have none. */
export async function heatMap(
  model: Head,
  photo: PhotoSource,
  label: number,
  signal: AbortSignal,
): Promise<Float32Array | undefined> {
  const { bytes, kinds } = model;
  if (!kinds.every(isNetwork)) return undefined;
  const request = { needs: kinds.map(extractorOf), urgent: true, signal };
  return withPhoto(photo, request, async (remote, sent) =>
    remote.heat(bytes, await remote.regions(sent, kinds), label),
  );
}

/** How like a photo each of the others is, from −1 to 1, as this kind of features sees them. */
export async function similaritiesTo(
  photo: Features,
  others: readonly Features[],
  kind: FeatureKind,
  signal: AbortSignal,
): Promise<number[]> {
  const length = isNetwork(kind) ? NETWORKS[kind].parts[0]?.length : undefined;
  const main = (features: Features) => (features[kind] as Float32Array).slice(0, length);
  const found: number[] = [];
  for (const chunk of inChunks(others)) {
    const some = await submit({
      work: (remote) => remote.similarities(main(photo), chunk.map(main)),
      urgent: true,
      signal,
    });
    found.push(...some);
  }
  return found;
}
