// The way to the chooser of two classes, which loads when it is first asked for.
import { signal } from "@preact/signals";
import type { Incoming } from "../../photos/incoming.ts";
import { lazyView } from "../../ui/lazy.tsx";

/** Set while the chooser is open: the files that were dropped, or none. */
export const ownFiles = signal<Incoming[] | undefined>();

export const isArchive = ({ name }: File): boolean => /\.(zip|tar|t?gz|tm)$/i.test(name);

const Chooser = lazyView(async () => (await import("./chooser.tsx")).Chooser);

export const OwnPhotos = () => (ownFiles.value ? <Chooser /> : null);
