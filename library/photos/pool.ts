import { Lane, visionModule } from "./lane.ts";
import { type Photo, PhotoError, type PhotoSource, type Task } from "./types.ts";
import { weightsOf } from "./weights.ts";

/** Only Chromium tells, and never more than a few gigabytes. */
const GIGABYTES = (navigator as { deviceMemory?: number }).deviceMemory ?? 4;
const MAX_LANES = Math.max(
  1,
  Math.min(navigator.hardwareConcurrency, Math.floor(GIGABYTES * 1.5), 8),
);
/** Each worker that runs `sharp` holds its own copy of the weights. */
const MAX_SHARP_LANES = Math.max(1, Math.min(MAX_LANES, Math.floor(GIGABYTES / 2), 4));
/** A worker computes one photo's features while its next is read. */
const JOBS_PER_LANE = 2;
/** How many photos the pool works on at once. */
export const CAPACITY = MAX_LANES * JOBS_PER_LANE;

/** Far longer than the largest photo takes on a slow phone. */
const HUNG_MS = 180_000;
/** Wasm memory never shrinks, so idle workers end to give it back. */
const IDLE_MS = 120_000;

export interface Request {
  source: PhotoSource;
  task: Task;
  /** Someone is waiting for this very photo, so it goes ahead of batches. */
  urgent: boolean;
  signal?: AbortSignal | undefined;
}

interface Job extends Request {
  /** It was in a worker that died. It runs alone next, so that a second death is its own doing. */
  suspect: boolean;
  resolve(photo: Photo): void;
  reject(reason: unknown): void;
}

interface Slot {
  lane: Lane;
  jobs: Set<Job>;
  watchdog?: ReturnType<typeof setTimeout>;
}

const queue: Job[] = [];
const slots: Slot[] = [];
let idleTimer: ReturnType<typeof setTimeout> | undefined;

function openSlot(): Slot {
  const slot: Slot = { lane: new Lane(() => closeSlot(slot)), jobs: new Set() };
  slots.push(slot);
  return slot;
}

function closeSlot(slot: Slot): void {
  if (!slots.includes(slot)) return;
  slots.splice(slots.indexOf(slot), 1);
  clearTimeout(slot.watchdog);
  slot.lane.end();
  for (const job of slot.jobs) {
    if (job.signal?.aborted) continue;
    if (!job.suspect) queue.unshift(Object.assign(job, { suspect: true }));
    else if (slot.lane.hasStarted)
      job.reject(
        new PhotoError(
          "Crashed",
          "Reading this photo failed twice. It may be damaged, or too large for this device.",
        ),
      );
    else
      job.reject(
        new PhotoError(
          "Unavailable",
          "Whisker’s photo reader did not start. Check the connection and reload.",
        ),
      );
  }
  slot.jobs.clear();
  dispatch();
}

function slotFor(job: Job): Slot | undefined {
  const limit = job.task.features.includes("sharp") ? MAX_SHARP_LANES : MAX_LANES;
  const room = job.suspect ? 1 : JOBS_PER_LANE + (job.urgent ? 1 : 0);
  const [emptiest] = slots
    .slice(0, limit)
    .filter(({ jobs }) => jobs.size < room && ![...jobs].some((other) => other.suspect))
    .sort((a, b) => a.jobs.size - b.jobs.size);
  return emptiest?.jobs.size !== 0 && slots.length < limit ? openSlot() : emptiest;
}

function watch(slot: Slot): void {
  clearTimeout(slot.watchdog);
  if (slot.jobs.size) slot.watchdog = setTimeout(() => closeSlot(slot), HUNG_MS);
}

async function run(slot: Slot, job: Job): Promise<void> {
  slot.jobs.add(job);
  watch(slot);
  try {
    job.resolve(await slot.lane.read(job.source, job.task));
  } catch (error) {
    // After any other error, such as a wasm trap, the worker's memory cannot be trusted.
    if (!(error instanceof PhotoError)) return closeSlot(slot);
    job.reject(error);
  }
  slot.jobs.delete(job);
  watch(slot);
  dispatch();
}

// Messages drive the pool, never timers or frames, so a hidden tab runs at full speed.
function dispatch(): void {
  for (let job = queue[0]; job; job = queue[0]) {
    const slot = slotFor(job);
    if (!slot) break;
    queue.shift();
    void run(slot, job);
  }
  clearTimeout(idleTimer);
  if (slots.length && slots.every(({ jobs }) => jobs.size === 0))
    idleTimer = setTimeout(() => [...slots].forEach(closeSlot), IDLE_MS);
}

/** Rejects with a `PhotoError`, or at once with the signal's reason. */
export function submit(request: Request): Promise<Photo> {
  const { promise, resolve, reject } = Promise.withResolvers<Photo>();
  const job: Job = { ...request, suspect: false, resolve, reject };
  const abort = () => {
    if (queue.includes(job)) queue.splice(queue.indexOf(job), 1);
    reject(job.signal?.reason);
  };
  job.signal?.addEventListener("abort", abort);
  // A slow download must not hold a worker, nor pass for a hung one.
  const networks = job.task.features.filter((kind) => kind !== "pixels");
  void visionModule();
  Promise.all(networks.map(weightsOf)).then(() => {
    if (job.signal?.aborted) return abort();
    const firstPatient = job.urgent ? queue.findIndex((other) => !other.urgent) : -1;
    queue.splice(firstPatient < 0 ? queue.length : firstPatient, 0, job);
    dispatch();
  }, reject);
  return promise.finally(() => job.signal?.removeEventListener("abort", abort));
}
