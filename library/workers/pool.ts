// The one pool of vision workers, for jobs that keep no state of their own.
import { host } from "#workers/host";
import { WhiskerError } from "../errors.ts";
import type { VisionJobs } from "../vision.worker.ts";
import { unavailable, type Work } from "./connection.ts";
import { loadOnce } from "./once.ts";
import { VisionConnection, visionModule } from "./wasm.ts";

/** What to allow for a worker that decodes photos, and for each byte of a network's file in it. */
const MEMORY = { worker: 130e6, perFileByte: 16 };
/** A worker computes one photo's features while its next is read. */
const JOBS_PER_WORKER = 2;
/** Far longer than the largest photo takes on a slow phone. */
const HUNG_MS = 180_000;
/** Wasm memory never shrinks, so idle workers end to give it back. */
const IDLE_MS = 120_000;

/** A network or a model: each worker loads it once, before its first job that needs it. */
export interface Resource {
  /** The size of its file. */
  bytes: number;
  /** Gets the file ready. A slow download must not hold a worker, nor pass for a hung one. */
  fetch?(): Promise<unknown>;
  load: Work<VisionJobs, unknown>;
}

export interface Request<T> {
  work: Work<VisionJobs, T>;
  needs?: readonly Resource[];
  /** Someone is waiting for this very job, so it goes ahead of batches. */
  urgent?: boolean;
  signal?: AbortSignal | undefined;
}

interface Job extends Request<unknown> {
  needs: readonly Resource[];
  /** It was in a worker that died. It runs alone next, so that a second death is its own doing. */
  suspect: boolean;
  resolve(result: unknown): void;
  reject(reason: unknown): void;
}

interface Member {
  worker: VisionConnection;
  jobs: Set<Job>;
  loads: Map<Resource, () => Promise<unknown>>;
  watchdog?: ReturnType<typeof setTimeout>;
}

const queue: Job[] = [];
const members: Member[] = [];
let idleTimer: ReturnType<typeof setTimeout> | undefined;

function workerLimit(needs: readonly Resource[]): number {
  const each = needs.reduce((sum, { bytes }) => sum + bytes * MEMORY.perFileByte, MEMORY.worker);
  return Math.max(1, Math.min(host.cores, Math.floor(host.memory / each)));
}

/** How many jobs the pool works on at once, at most. */
export const CAPACITY = workerLimit([]) * JOBS_PER_WORKER;

function addMember(): Member {
  const member: Member = { worker: new VisionConnection(), jobs: new Set(), loads: new Map() };
  member.worker.ended.addEventListener("abort", () => removeMember(member));
  members.push(member);
  return member;
}

function removeMember(member: Member): void {
  members.splice(members.indexOf(member), 1);
  clearTimeout(member.watchdog);
  const cause = member.worker.ended.reason;
  const message =
    "Reading this photo failed twice. It may be damaged, or too large for this device.";
  for (const job of member.jobs) {
    if (job.signal?.aborted) continue;
    if (!job.suspect) queue.unshift(Object.assign(job, { suspect: true }));
    else if (member.worker.hasStarted) job.reject(new WhiskerError("Crashed", message, { cause }));
    else job.reject(unavailable(cause));
  }
  member.jobs.clear();
  dispatch();
}

function memberFor(job: Job): Member | undefined {
  const limit = workerLimit(job.needs);
  const room = job.suspect ? 1 : JOBS_PER_WORKER + (job.urgent ? 1 : 0);
  const [emptiest] = members
    .slice(0, limit)
    .filter(({ jobs }) => jobs.size < room && ![...jobs].some((other) => other.suspect))
    .sort((a, b) => a.jobs.size - b.jobs.size);
  return emptiest?.jobs.size !== 0 && members.length < limit ? addMember() : emptiest;
}

function watch(member: Member): void {
  clearTimeout(member.watchdog);
  if (member.jobs.size) member.watchdog = host.later(() => member.worker.end(), HUNG_MS);
}

function load({ worker, loads }: Member, resource: Resource): Promise<unknown> {
  const once = loads.get(resource) ?? loadOnce(() => worker.call(resource.load));
  loads.set(resource, once);
  return once();
}

async function run(member: Member, job: Job): Promise<void> {
  member.jobs.add(job);
  watch(member);
  try {
    for (const resource of job.needs) await load(member, resource);
    job.resolve(await member.worker.call(job.work));
  } catch (error) {
    // The jobs of a worker that ended have been seen to.
    if (member.worker.hasEnded) return;
    job.reject(error);
  }
  member.jobs.delete(job);
  watch(member);
  dispatch();
}

// Messages drive the pool, never timers or frames, so a hidden tab runs at full speed.
function dispatch(): void {
  for (let job = queue[0]; job; job = queue[0]) {
    const member = memberFor(job);
    if (!member) break;
    queue.shift();
    void run(member, job);
  }
  clearTimeout(idleTimer);
  if (members.length && members.every(({ jobs }) => jobs.size === 0))
    idleTimer = host.later(() => {
      for (const { worker } of [...members]) worker.end();
    }, IDLE_MS);
}

/** Starts every worker now, for a program that knows that a batch is coming. */
export function warmUp(): void {
  while (members.length < workerLimit([])) addMember();
  dispatch();
}

/** Runs a job in whichever worker is free. Rejects with a refusal, or at once with the signal's reason. */
export function submit<T>({ work, needs = [], urgent = false, signal }: Request<T>): Promise<T> {
  let abort: () => void;
  return new Promise<T>((resolve, reject) => {
    const job: Job = { work, needs, urgent, signal, suspect: false, resolve, reject };
    abort = () => {
      if (queue.includes(job)) queue.splice(queue.indexOf(job), 1);
      reject(signal?.reason);
    };
    signal?.addEventListener("abort", abort);
    void visionModule();
    Promise.all(needs.map((resource) => resource.fetch?.())).then(() => {
      if (signal?.aborted) return abort();
      const firstPatient = urgent ? queue.findIndex((other) => !other.urgent) : -1;
      queue.splice(firstPatient < 0 ? queue.length : firstPatient, 0, job);
      dispatch();
    }, reject);
  }).finally(() => signal?.removeEventListener("abort", abort));
}

/** Runs `free` in each worker that has loaded `resource`. No job may need the resource any more. */
export function unload(resource: Resource, free: Work<VisionJobs, unknown>): void {
  for (const { worker, loads } of members)
    if (loads.delete(resource)) worker.call(free).catch(() => {});
}
