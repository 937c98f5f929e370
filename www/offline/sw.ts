// The service worker. Once it is active, Whisker needs no network.
import {
  cleanupOutdatedCaches,
  matchPrecache,
  type PrecacheEntry,
  precacheAndRoute,
} from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { NetworkFirst } from "workbox-strategies";
import course from "../../data/course.json" with { type: "json" };
import { forgetOldWeights, weightsOf } from "../../library/photos/weights.ts";

/** TypeScript cannot have the types of a page and of a service worker in one program. */
declare const self: {
  __WB_MANIFEST: PrecacheEntry[];
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(
    type: "install" | "activate" | "message",
    listener: (event: { data?: unknown; waitUntil(work: Promise<unknown>): void }) => void,
  ): void;
};

const COURSE_SET = new URL(`data/${course.converted.name}`, location.href).href;
const DATA_CACHE = "whisker-data";

/** The part of the policy in index.html that concerns a worker. See library/workers/start.ts. */
const WORKER_POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' blob:";

async function withPolicy({ request }: { request: Request }): Promise<Response> {
  const script = (await matchPrecache(request.url)) ?? (await fetch(request));
  const response = new Response(script.body, script);
  response.headers.set("Content-Security-Policy", WORKER_POLICY);
  return response;
}

// The first route that matches answers.
registerRoute(({ request }) => request.destination === "worker", withPolicy);
// Links that people share gain all sorts of parameters.
precacheAndRoute(self.__WB_MANIFEST, { ignoreURLParametersMatching: [/./] });
cleanupOutdatedCaches();
// Offline, a site that never had the course set should say so as it does online.
const absent = { handlerDidError: async () => new Response(null, { status: 404 }) };
registerRoute(
  COURSE_SET,
  new NetworkFirst({ cacheName: DATA_CACHE, networkTimeoutSeconds: 3, plugins: [absent] }),
);

self.addEventListener("install", (event) => {
  // A site may lack either, and Whisker runs without them.
  const courseSet = caches.open(DATA_CACHE).then((cache) => cache.add(COURSE_SET));
  event.waitUntil(Promise.allSettled([courseSet, weightsOf("fast")]));
});

self.addEventListener("activate", (event) => {
  event.waitUntil(Promise.all([self.clients.claim(), forgetOldWeights()]));
});

// A new version waits until the user agrees to it.
self.addEventListener("message", ({ data }) => {
  if (data === "update") void self.skipWaiting();
});
