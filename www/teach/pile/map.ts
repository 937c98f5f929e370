// Keeps a map of which photos of the pile are alike, and each photo's cluster on it.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { group } from "d3-array";
import { PileMap } from "../../../library/pile/pile-map.ts";
import { kindsOf } from "../../../library/training/choice.ts";
import { hasKinds } from "../../../library/training/task.ts";
import type { Membership } from "../../../pkg/whisker-vision.js";
import { cacheRevision, measured } from "../../project/feature-cache.ts";
import { unmeasured } from "../../project/features.ts";
import { importing } from "../../project/import/state.ts";
import { keepUp } from "../../project/jobs.ts";
import { isLabelling, randomSample, SAMPLE_SIZE, sample } from "../../project/pile.ts";
import { featureChoice, onClose, type Photo, photos, pile } from "../../project/store.ts";
import { canTrain } from "../model/task.ts";
import { noteTrouble, trouble } from "./trouble.ts";

/** So many labelled photos show well enough what is known already. */
const MOST_LABELLED = 300;
/** A full map serves until this share of the photos that belong on it are missing. */
const STALE_SHARE = 0.5;

export interface Drawn {
  readonly map: PileMap;
  /** Each map numbers its clusters anew. */
  readonly serial: number;
  /** The photo at each place. */
  readonly ids: ReadonlySet<string>;
}

export const drawn = signal<Drawn | undefined>();
const memberships = signal<ReadonlyMap<string, Membership>>(new Map());

/** Whether the user wants to see clusters rather than guesses, once they have said. */
export const prefersClusters = signal<boolean | undefined>();

/** Someone who has only named clusters so far will want to go on with the rest. */
export const showsClusters = computed(() => {
  const isNaming = photos.value.every((each) => !each.classId || each.labelSource === "accepted");
  return !isLabelling.value && (!canTrain.value || (prefersClusters.value ?? isNaming));
});
const isNeeded = computed(
  () => pile.value.length > 0 && (showsClusters.value || isLabelling.value) && !trouble.value,
);

/** What belongs on the map: all kinds of features once the whole sample has them. */
const wanted = computed(() => {
  void cacheRevision.value;
  const all = kindsOf(featureChoice.value);
  const kinds = sample.value.every((photo) => hasKinds(measured(photo), all)) ? all : [all[0]];
  const studied = photos.value.filter((photo) => hasKinds(measured(photo), kinds));
  const isTaught = group(studied, ({ classId }) => !!classId);
  const unlabelled = randomSample(isTaught.get(false) ?? [], SAMPLE_SIZE);
  return { kinds, unlabelled, labelled: randomSample(isTaught.get(true) ?? [], MOST_LABELLED) };
});

const isStale = computed(() => {
  const [{ kinds, unlabelled, labelled }, now] = [wanted.value, drawn.value];
  if (unlabelled.length === 0) return false;
  if (!now || !kinds.every((kind) => now.map.kinds.includes(kind))) return true;
  if (!now.map.kinds.every((kind) => kindsOf(featureChoice.value).includes(kind))) return true;
  const belonging = [...unlabelled, ...labelled];
  const missing = belonging.filter(({ id }) => !now.ids.has(id)).length;
  const isPatient = importing.value || unmeasured.value.length > 0 || now.ids.size >= SAMPLE_SIZE;
  return missing > (isPatient ? STALE_SHARE * belonging.length : 0);
});

const unclustered = computed(() => {
  void cacheRevision.value;
  const kinds = drawn.value?.map.kinds;
  if (!kinds || !showsClusters.value) return [];
  return pile.value.filter(
    (photo) => !memberships.value.has(photo.id) && hasKinds(measured(photo), kinds),
  );
});

async function clustersOn(map: PileMap, among: readonly Photo[]) {
  const found = await map.clustersOf(among.map(measured));
  return among.map(({ id }, at) => [id, found[at] as Membership] as const);
}

function replaceMap(next?: Drawn, clusters?: Iterable<readonly [string, Membership]>): void {
  const old = drawn.peek();
  batch(() => {
    drawn.value = next;
    memberships.value = new Map(clusters);
  });
  old?.map.end();
}

async function draw(signal: AbortSignal): Promise<void> {
  const { kinds, unlabelled, labelled } = wanted.peek();
  const map = new PileMap(kinds);
  try {
    await map.draw(unlabelled.map(measured), labelled.map(measured));
    const clusters = await clustersOn(map, showsClusters.peek() ? unlabelled : []);
    signal.throwIfAborted();
    const serial = (drawn.peek()?.serial ?? 0) + 1;
    replaceMap(
      { map, serial, ids: new Set([...unlabelled, ...labelled].map(({ id }) => id)) },
      clusters,
    );
  } catch (error) {
    map.end();
    throw error;
  }
}

async function clusterSome(signal: AbortSignal): Promise<void> {
  const { map } = drawn.peek() as Drawn;
  const found = await clustersOn(map, unclustered.peek().slice(0, 2 * SAMPLE_SIZE));
  if (!signal.aborted) memberships.value = new Map([...memberships.peek(), ...found]);
}

keepUp(
  computed(() => isNeeded.value && (isStale.value || unclustered.value.length > 0)),
  (signal) => (isStale.peek() ? draw(signal) : clusterSome(signal)),
  noteTrouble,
);

onClose(() => {
  prefersClusters.value = undefined;
  replaceMap();
});
effect(() => void (isNeeded.value || untracked(replaceMap)));

export interface Cluster {
  /** Missing for the photos that are still being studied. */
  readonly number: number | undefined;
  /** The most typical come first. */
  readonly photos: readonly Photo[];
}

/** The pile in clusters of similar photos, the largest first. */
export const clusters = computed((): Cluster[] => {
  const of = ({ id }: Photo) => memberships.value.get(id);
  const typicality = (photo: Photo) => of(photo)?.similarity ?? 0;
  const found = Array.from(
    group(pile.value, (photo) => of(photo)?.cluster),
    ([number, photos]) => ({
      number,
      photos: photos.sort((a, b) => typicality(b) - typicality(a)),
    }),
  );
  const size = ({ number, photos }: Cluster) => (number === undefined ? 0 : photos.length);
  return found.sort((a, b) => size(b) - size(a));
});
