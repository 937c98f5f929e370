// The service worker. Once it is active, the page's own files need no network.
import { PrecacheController, type PrecacheEntry, PrecacheRoute } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { forgetOldWeights, isOwnComputer } from "../../library/photos/weights.ts";
import { COURSE_SET, courseSetResponse } from "./course-set.ts";

type WorkerEvent = Parameters<PrecacheController["install"]>[0] & {
  data?: "update" | { running: string };
  waitUntil(work: Promise<unknown>): void;
};

/** TypeScript cannot have the types of a page and of a service worker in one program. */
declare const self: {
  __WB_MANIFEST: PrecacheEntry[];
  registration: ServiceWorkerRegistration;
  clients: {
    claim(): Promise<void>;
    matchAll(options: { includeUncontrolled: true }): Promise<{ url: string }[]>;
  };
  skipWaiting(): Promise<void>;
  addEventListener(
    type: "install" | "activate" | "message",
    listener: (event: WorkerEvent) => void,
  ): void;
};

interface Asked {
  request: Request;
  url: URL;
  event: WorkerEvent;
}

const { scope } = self.registration;
const precache = new PrecacheController();
precache.addToCacheList(self.__WB_MANIFEST);

/** The part of the policy in index.html that concerns a worker. See library/workers/start.ts. */
const WORKER_POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' blob:";
const LOOK_MS = 2000;

/** Assets are named by their content, so an earlier version's are as good as ever. */
const assetOfAnyVersion = async ({ request }: Asked): Promise<Response> =>
  (await caches.match(request.url, { ignoreVary: true })) ?? fetch(request);

async function withPolicy(asked: Asked): Promise<Response> {
  const script = await assetOfAnyVersion(asked);
  const response = new Response(script.body, script);
  response.headers.set("Content-Security-Policy", WORKER_POLICY);
  return response;
}

/** Whether another app now answers at this address. No answer, or an outage, does not count. */
async function isReplaced(): Promise<boolean> {
  const signal = AbortSignal.timeout(LOOK_MS);
  const home = await fetch(scope, { cache: "no-store", redirect: "manual", signal });
  const isAnApp = isOwnComputer() ? home.status < 500 : home.ok;
  return isAnApp && !(await home.text()).includes("<title>Whisker</title>");
}

let hasSteppedAside = false;

/** Projects stay in the browser's storage, for when Whisker is served here again. */
async function stepAsideIfReplaced(): Promise<void> {
  if (!(await isReplaced().catch(() => false))) return;
  await self.registration.unregister();
  hasSteppedAside = true;
}

async function openPage({ request, url, event }: Asked): Promise<Response> {
  const look = stepAsideIfReplaced();
  event.waitUntil(look);
  // One's own computer answers at once. Elsewhere the page does not wait for the network.
  if (isOwnComputer()) await look;
  // Asked again, the browser finds no service worker.
  if (hasSteppedAside) return Response.redirect(request.url);
  // Links that people share gain all sorts of parameters.
  const file = url.origin + url.pathname.replace(/\/$/, "/index.html");
  return (await precache.matchPrecache(file)) ?? fetch(request);
}

/** Earlier versions' files stay until the only open tab runs this version. */
async function forgetEarlierVersions(running: string, event: WorkerEvent): Promise<void> {
  const tabs = await self.clients.matchAll({ includeUncontrolled: true });
  const isAlone = tabs.filter(({ url }) => url.startsWith(scope)).length === 1;
  const { installing, waiting } = self.registration;
  if (isAlone && precache.getCacheKeyForURL(running) && !installing && !waiting)
    await Promise.all([precache.activate(event), forgetOldWeights()]);
}

// The first route that matches answers.
registerRoute(({ request }) => request.mode === "navigate" && !hasSteppedAside, openPage);
registerRoute(({ request }) => request.destination === "worker", withPolicy);
registerRoute(({ url }) => url.href.startsWith(`${scope}assets/`), assetOfAnyVersion);
registerRoute(new PrecacheRoute(precache, { directoryIndex: "" }));
registerRoute(COURSE_SET, courseSetResponse);

self.addEventListener("install", (event) => void precache.install(event));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("message", (event) => {
  // A new version waits until the user agrees to it.
  if (event.data === "update") void self.skipWaiting();
  else if (event.data) event.waitUntil(forgetEarlierVersions(event.data.running, event));
});
