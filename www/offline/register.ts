import { effect, signal } from "@preact/signals";
import { serviceWorkerUrl } from "../../library/workers/start.ts";
import { busy } from "../status.ts";

/** `elsewhere`: another tab agreed to the update, and this one still runs the old version. */
export const update = signal<"none" | "offered" | "accepted" | "elsewhere">("none");

/** The first screen has the network and the processor to itself for this long. */
const HEAD_START_MS = 1500;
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

async function register(): Promise<void> {
  const found = await navigator.serviceWorker.register(serviceWorkerUrl());
  registration = found;
  const offer = () => {
    if (found.waiting && found.active && update.value !== "accepted") update.value = "offered";
  };
  const follow = () => found.installing?.addEventListener("statechange", offer);
  found.addEventListener("updatefound", follow);
  follow();
  offer();
  setInterval(() => found.update().catch(() => {}), CHECK_EVERY_MS);
}

/** Installs the service worker, after the first screen. Some browsers refuse; Whisker runs anyway. */
export function goOffline(): void {
  if (!("serviceWorker" in navigator)) return;
  let hadVersion = navigator.serviceWorker.controller?.scriptURL === serviceWorkerUrl();
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    // Reloading waits for any import or save to end.
    if (update.value === "accepted") whenIdle(() => location.reload());
    else if (hadVersion) update.value = "elsewhere";
    hadVersion = true;
  });
  whenIdle(() => setTimeout(() => register().catch(() => {}), HEAD_START_MS));
}

export function acceptUpdate(): void {
  update.value = "accepted";
  whenIdle(() => {
    if (registration?.waiting) registration.waiting.postMessage("update");
    else location.reload();
  });
}
