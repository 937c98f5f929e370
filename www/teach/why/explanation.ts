import { useLayoutEffect, useState } from "preact/hooks";
import { readPhoto } from "../../../library/photos/read.ts";
import { messageOf } from "../../../library/text/format.ts";
import { ask } from "../../../library/training/ask.ts";
import { heatMap, similaritiesTo } from "../../../library/training/explain.ts";
import { hasKinds } from "../../../library/training/task.ts";
import type { Answer, FeatureKind } from "../../../pkg/whisker-vision.js";
import { measured } from "../../project/feature-cache.ts";
import { startJob } from "../../project/jobs.ts";
import type { Photo } from "../../project/store.ts";
import { answering, type Fitted } from "../model/state.ts";

const ALIKE = 4;

/** Its parts arrive one by one. */
export interface Explanation {
  model?: Fitted;
  answer?: Answer;
  /** The ids of the training photos that are most like it. */
  alike?: string[];
  heat?: Float32Array | undefined;
  problem?: string;
}

async function* explain(
  photo: Photo,
  model: Fitted,
  signal: AbortSignal,
): AsyncGenerator<Explanation> {
  const { kinds, task } = model;
  const features = hasKinds(measured(photo), kinds)
    ? measured(photo)
    : (await readPhoto(photo.copy, { features: kinds, signal })).features;
  const [answer] = (await ask(model, [features], signal)) as [Answer];
  yield { model, answer };
  const others = task.photos.filter(({ id, heldOut }) => !heldOut && id !== photo.id);
  // Later kinds are the stronger networks.
  const kind = kinds.at(-1) as FeatureKind;
  const alike = await similaritiesTo(
    features,
    others.map((other) => other.features),
    kind,
    signal,
  );
  const ranked = others.map(({ id }, at) => ({ id, similarity: alike[at] as number }));
  yield {
    alike: ranked
      .sort((a, b) => b.similarity - a.similarity)
      .slice(0, ALIKE)
      .map(({ id }) => id),
  };
  yield { heat: await heatMap(model, photo.copy, answer.label, signal) };
}

/** Why the present model says what it does of a photo. */
export function useExplanation(photo: Photo): Explanation {
  const model = answering.value;
  const [known, setKnown] = useState<Explanation>({});
  useLayoutEffect(() => {
    setKnown({});
    if (!model) return;
    const add = (part: Explanation) => setKnown((before) => ({ ...before, ...part }));
    return startJob(
      async (signal) => {
        for await (const part of explain(photo, model, signal)) if (!signal.aborted) add(part);
      },
      (error) => add({ problem: messageOf(error) }),
    );
  }, [photo.id, model]);
  return known;
}
