import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { NOT_LOADED } from "../../library/workers/connection.ts";
import { whileBusy } from "../status.ts";
import { Notice } from "./notice.tsx";

/** A component whose code is fetched when it first shows. */
export function lazyView(load: () => Promise<FunctionComponent>): FunctionComponent {
  const loaded = signal<FunctionComponent | undefined>();
  const Failed = () => <Notice tone="error">{NOT_LOADED}</Notice>;
  let started = false;
  return () => {
    if (!started) {
      started = true;
      void whileBusy(async () => {
        loaded.value = await load().catch(() => Failed);
      });
    }
    const Loaded = loaded.value;
    return Loaded ? <Loaded /> : <div class="skeleton" role="status" aria-label="Loading" />;
  };
}
