import { effect, signal } from "@preact/signals";
import { serviceWorkerUrl } from "../../library/workers/start.ts";
import { busy } from "../status.ts";
import { readiness } from "./readiness.ts";

/** `elsewhere`: another tab agreed to the update, and this one still runs the old version. */
export const update = signal<"none" | "offered" | "accepted" | "elsewhere">("none");

/** The first screen has the network and the processor to itself for this long. */
const HEAD_START_MS = 1500;
const LATEST_START_MS = 20_000;
const CHECK_EVERY_MS = 60 * 60_000;

let registration: ServiceWorkerRegistration | undefined;

function whenIdle(action: () => void): void {
  let done = false;
  effect(() => {
    if (done || busy.value) return;
    done = true;
    action();
  });
}

function offerUpdates(found: ServiceWorkerRegistration): void {
  const offer = () => {
    if (found.waiting && found.active && update.value !== "accepted") update.value = "offered";
  };
  const follow = () => found.installing?.addEventListener("statechange", offer);
  found.addEventListener("updatefound", follow);
  follow();
  offer();
}

/** Settles when the first version has stored the page's files, or has failed to. */
function installed({ active, installing, waiting }: ServiceWorkerRegistration): Promise<void> {
  const worker = active ?? waiting ?? installing;
  return new Promise((resolve, reject) => {
    const check = () => {
      if (worker?.state === "activated") resolve();
      else if (!worker || worker.state === "redundant") reject(new Error("Not installed"));
    };
    worker?.addEventListener("statechange", check);
    check();
  });
}

/** Stores whatever offline use still lacks: first the page's files, then its data. */
export async function prepareOffline(): Promise<void> {
  if (readiness.peek().state !== "ready") readiness.value = { state: "preparing" };
  try {
    const found = await navigator.serviceWorker.register(serviceWorkerUrl());
    if (found !== registration) offerUpdates(found);
    registration = found;
    await installed(found);
    const running = document.querySelector<HTMLScriptElement>("script[type=module]")?.src;
    found.active?.postMessage({ running });
    await (await import("./keep.ts")).keepData();
  } catch (error) {
    const isBlocked = error instanceof DOMException && error.name === "SecurityError";
    readiness.value = isBlocked
      ? { state: "unavailable" }
      : { state: "incomplete", lacking: ["the page"] };
  }
}

/** Installs the service worker, after the first screen. Some browsers refuse; Whisker runs anyway. */
export function goOffline(): void {
  if (!("serviceWorker" in navigator)) {
    readiness.value = { state: "unavailable" };
    return;
  }
  let hadVersion = navigator.serviceWorker.controller?.scriptURL === serviceWorkerUrl();
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    // Reloading waits for any import or save to end.
    if (update.value === "accepted") whenIdle(() => location.reload());
    else if (hadVersion) update.value = "elsewhere";
    hadVersion = true;
  });
  // Work that waits for a stalled download must not keep the page from being stored.
  const turn = new Promise((resolve) => {
    setTimeout(resolve, LATEST_START_MS);
    whenIdle(() => setTimeout(resolve, HEAD_START_MS));
  });
  void turn.then(() => {
    void prepareOffline();
    addEventListener("online", prepareOffline);
    setInterval(() => registration?.update().catch(() => {}), CHECK_EVERY_MS);
  });
}

export function acceptUpdate(): void {
  update.value = "accepted";
  whenIdle(() => {
    if (registration?.waiting) registration.waiting.postMessage("update");
    else location.reload();
  });
}
